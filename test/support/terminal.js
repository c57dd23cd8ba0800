import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { shellWord } from "../../src/manifest/quoting.js";
import { bundle } from "./cli.js";

/** Runs testenv in a real terminal, after the shell command `first`. What is written to its stdin is typed there. */
export function inTerminal(dir, args, first = ":") {
  const line = [process.execPath, bundle, ...args].map(shellWord).join(" ");
  const child = execa("script", ["-qefc", `${first}; exec ${line}`, "/dev/null"], { cwd: dir, reject: false });
  onTestFinished(() => void child.kill());
  let screen = "";
  child.stdout.on("data", (chunk) => {
    screen += chunk;
  });
  return { child, screen: () => screen, shows: (text) => expect.poll(() => screen).toContain(text) };
}

/** A shell in that service of the kept stack gets the window's size, its changes and Ctrl-C, and its exit code comes back. */
export async function expectTerminal(dir, service) {
  const { child, screen, shows } = inTerminal(dir, ["exec", service, "sh"], "tty; stty rows 30 cols 100");
  child.stdin.write("stty size\n");
  await shows("30 100");
  await execa("stty", ["-F", /\/dev\/pts\/\d+/.exec(screen())[0], "rows", "40", "cols", "90"]);
  child.stdin.write(
    `until [ "$(stty size)" = "40 90" ]; do sleep 0.05; done; sh -c 'echo re""sized; exec sleep 1000'\n`,
  );
  await shows("resized");
  child.stdin.write("\x03");
  await shows("^C");
  child.stdin.write("exit 7\n");
  expect((await child).exitCode, screen()).toBe(7);
}
