import fc from "fast-check";
import { expect, test } from "vitest";
import { compareNumbers, readJson, readNumber, writeJson } from "../../src/manifest/long-number.js";

const whole = fc.bigInt(-(10n ** 25n), 10n ** 25n);

test("JSON is written back with the digits that it had", () => {
  const property = fc.property(whole, fc.stringMatching(/^\d{18,25}[1-9]$/), (id, cents) => {
    const text = `{"id":${id},"text":"${id}","sums":[${id}.${cents},0.1]}`;
    expect(writeJson(readJson(text))).toBe(text);
  });
  fc.assert(property, { seed: 1 });
});

test("numbers compare by every digit", () => {
  const property = fc.property(whole, fc.integer({ min: -1, max: 1 }), (id, step) => {
    expect(compareNumbers(readNumber(`${id + BigInt(step)}`), readNumber(`${id}`))).toBe(step);
  });
  fc.assert(property, { seed: 1 });
});

test("a double stays one, however it is printed", () => {
  expect(readJson("[0.10000000000000001,1.5000000000000000,0.30000000000000004,1e30]")).toEqual([
    0.1,
    1.5,
    0.1 + 0.2,
    1e30,
  ]);
});
