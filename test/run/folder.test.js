import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeResult } from "../../src/run/folder.js";
import { folder } from "../support/repo.js";

test("a result is written through a link, not over it", () => {
  const dir = folder({ target: "" });
  symlinkSync("target", join(dir, "link"));
  writeResult(join(dir, "link"), { verdict: "pass" });
  expect(JSON.parse(readFileSync(join(dir, "target"), "utf8"))).toEqual({ verdict: "pass" });
});
