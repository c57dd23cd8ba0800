import { expect, test } from "vitest";
import { Output, WHOLE_MIB } from "../../../src/actions/output/output.js";
import { Redactor } from "../../../src/secrets/redactor.js";

test("past the limit, a text is found however it is split, and none is made up", () => {
  const needles = ["split once", "byte by byte", "é", "onceby", "absent"];
  const output = new Output({ redactor: new Redactor() }, { needles, digest: false });
  const filler = Buffer.alloc(1024 * 1024, ".");
  const chunks = [...Array(WHOLE_MIB).fill(filler), "..split o", "nce", filler, ..."byte by byte", [0xc3], [0xa9]];
  for (const chunk of chunks) output.push(Buffer.from(chunk));
  expect(output.text).toBeUndefined();
  expect(needles.filter((needle) => output.includes(needle))).toEqual(["split once", "byte by byte", "é"]);
  expect(output.kept().toString()).toMatch(/bytes left out\]\n\.+byte by byteé$/);
});
