import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { Programs } from "../../src/host/programs.js";
import { folder } from "../support/repo.js";

test("a program that cannot be recorded is neither run nor left waiting", async () => {
  const dir = folder();
  const mark = join(dir, "ran");
  const running = new Programs(join(dir, "gone/groups")).run({ file: "/usr/bin/touch", args: [mark], env: {} });
  await expect(running).rejects.toThrow("ENOENT");
  await expect.poll(async () => (await execa("ps", ["-A", "-ww", "-o", "args"])).stdout).not.toContain(mark);
  expect(existsSync(mark)).toBe(false);
});
