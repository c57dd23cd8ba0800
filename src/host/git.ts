/** Git's output, or undefined when it fails: outside a repository, or with no git installed. */
export async function git(cwd: string, args: string[], env?: Record<string, string>): Promise<string | undefined> {
  const { execa } = await import("execa");
  const { failed, stdout } = await execa("git", args, { cwd, env, reject: false, stdin: "ignore" });
  return failed ? undefined : stdout;
}
