import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { noEngine, testenv } from "../support/cli.js";
import { folder, manifest } from "../support/repo.js";

test.each([
  [["--output", ".testenv"], ".testenv is a folder"],
  [["vlidate"], "no command, file or folder vlidate; the commands are run, validate"],
])("%j is refused before anything runs", async (args, message) => {
  const ran = await testenv(folder(manifest()), args, { env: noEngine });
  expect(ran).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("--output writes through a link, and a red run that passes says why it exits with 1", async () => {
  const dir = folder(manifest());
  symlinkSync("real.json", join(dir, "link.json"));
  const ran = await testenv(dir, ["--output", "link.json", "--run-class", "red"], { env: noEngine });
  expect(ran).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("A red run must have a failed action") });
  expect(lstatSync(join(dir, "link.json")).isSymbolicLink()).toBe(true);
  expect(JSON.parse(readFileSync(join(dir, "real.json"), "utf8")).verdict).toBe("pass");
});
