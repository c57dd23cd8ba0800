import { expect, test } from "vitest";
import { Output, WHOLE_MIB } from "../../../src/actions/output/output.js";
import { context } from "./context.js";

test("past the limit, a text is found however it is split, and none is made up", () => {
  const needles = ["split once", "byte by byte", "é", "onceby", "absent"];
  const output = new Output(context, { needles, digest: false });
  const filler = Buffer.alloc(1024 * 1024, ".");
  const chunks = [...Array(WHOLE_MIB).fill(filler), "..split o", "nce", filler, ..."byte by byte", [0xc3], [0xa9]];
  for (const chunk of chunks) output.push(Buffer.from(chunk));
  expect(output.text).toBeUndefined();
  expect(needles.filter((needle) => output.includes(needle))).toEqual(["split once", "byte by byte", "é"]);
  expect(output.kept().toString()).toMatch(/bytes left out\]\n\.+byte by byteé$/);
});

test("past the limit, the signature still sees the middle and the summary, and still ignores what varies", () => {
  const half = Buffer.alloc((WHOLE_MIB / 2 + 1) * 1024 * 1024, "some filler text\n");
  const digest = (middle, summary) => {
    const output = new Output(context, { needles: [], digest: true });
    for (const chunk of [half, Buffer.from(middle), half, Buffer.from(summary)]) output.push(chunk);
    return output.digest();
  };
  const base = digest("\nFAIL cart 12ms /a/b\n", "\n1 failed in 3s");
  expect(digest("\nFAIL cart 7ms /c/d\n", "\n1 failed in 14s")).toBe(base);
  expect(digest("\nFAIL shop 12ms /a/b\n", "\n1 failed in 3s")).not.toBe(base);
  expect(digest("\nFAIL cart 12ms /a/b\n", "\n2 failed in 3s")).not.toBe(base);
});
