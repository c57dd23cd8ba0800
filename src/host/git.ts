import { execFile } from "node:child_process";

/**
 * Git's answer, or undefined when it fails: outside a repository, or with no git installed.
 * Every run asks, and loading execa would take longer than git does.
 */
export function git(cwd: string, args: string[]): Promise<string | undefined> {
  return new Promise((resolve) => {
    execFile("git", args, { cwd, maxBuffer: Number.POSITIVE_INFINITY }, (error, stdout) =>
      resolve(error ? undefined : stdout.replace(/\r?\n$/, "")),
    );
  });
}

/** For a command that writes or may reach a remote. Its rejection quotes what git said. */
export async function runGit(cwd: string, args: string[], env?: Record<string, string>): Promise<string> {
  const { execa } = await import("execa");
  return (await execa("git", args, { cwd, env, stdin: "ignore" })).stdout;
}
