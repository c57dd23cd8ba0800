import fc from "fast-check";
import { expect, test } from "vitest";
import { searchTree } from "../../src/checks/live-data/search.js";

test("a marker is found exactly when a file holds it, however the file is cut into chunks", async () => {
  const text = (minLength, maxLength) => fc.string({ unit: fc.constantFrom("a", "é"), minLength, maxLength });
  const input = [fc.array(text(1, 6), { minLength: 1, maxLength: 3 }), fc.array(text(0, 9), { maxLength: 8 })];
  const property = fc.asyncProperty(...input, async (needles, parts) => {
    const searched = { hits: [], files: 0, bytes: 0 };
    const file = { path: "x", content: parts.map((part) => Buffer.from(part)) };
    await searchTree([file], needles, async () => false, searched);
    expect(searched.hits.length > 0).toBe(needles.some((needle) => parts.join("").includes(needle)));
    expect(searched.bytes).toBe(Buffer.byteLength(parts.join("")));
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});
