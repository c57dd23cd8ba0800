import { spawnSync } from "node:child_process";
import { PassThrough } from "node:stream";
import type { Terminal } from "../providers/provider.js";

const END_OF_INPUT = "\x04";

/** This process's terminal, to lend to a program elsewhere. `restore` takes it back. */
export function lendTerminal(): Terminal & { restore(): void } {
  const { stdin, stdout, stderr } = process;
  const screen = stdout.isTTY ? stdout : stderr;
  return {
    size: () => ({ rows: screen.rows || 24, columns: screen.columns || 80 }),
    onResize: (listener) => void screen.on("resize", listener),
    keys() {
      if (stdin.isTTY) {
        stdin.setRawMode(true);
        // Node's raw mode still adds a carriage return to each line feed, which full-screen programs do not expect.
        if (stdout.isTTY) spawnSync("stty", ["-opost"], { stdio: ["inherit", "ignore", "ignore"] });
        return stdin;
      }
      // A terminal has no end. The first Ctrl-D may only finish a line.
      const keys = new PassThrough();
      stdin.once("end", () => keys.write(END_OF_INPUT.repeat(2))).pipe(keys, { end: false });
      return keys;
    },
    restore() {
      if (stdin.isTTY && stdin.isRaw) stdin.setRawMode(false);
    },
  };
}
