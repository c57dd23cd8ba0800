import fc from "fast-check";
import { expect, test } from "vitest";
import { compareTexts } from "../../../src/gate/decision/same-text.js";

test.each([
  ["a word that varies on the base", ["user kim not found", "user lee not found"], "user ann not found"],
  ["a name of any length", ["no user Kim Lee here", "no user Al here"], "no user Jo van Dam here"],
  ["a duration that varies on the base", ["got 60s", "got 61s"], "got 5s"],
  ["a clock's rounding", ["1 failed in 0.01s", "1 failed in 0.01s"], "1 failed in 0.02s"],
  ["a duration that only slow tests have", ["✓ adds", "✓ adds"], "✓ adds (52ms)"],
  ["an order that varies on the base", ["a ok\nb ok\nc no", "b ok\na ok\nc no"], "c no\na ok\nb ok"],
  ["a line that comes and goes", ["retrying\nrefused", "refused"], "retrying\nrefused"],
  ["quotes and spacing", ["f('a',1)"], 'f("a", 1);'],
])("%s is noise", (_, base, now) => {
  expect(compareTexts([now], base)).toBeUndefined();
});

test.each([
  ["a value", ["got 9.99", "got 9.99"], "got 9.98"],
  ["a duration", ["got 60s", "got 60s"], "got 5s"],
  ["a date", ["due 2020-01-01", "due 2020-01-01"], "due 1970-01-01"],
  ["a port", ["localhost:5432 refused", "localhost:5432 refused"], "localhost:5433 refused"],
  ["the word beside the noise", ["user kim not found", "user lee not found"], "user ann not allowed"],
  ["a word where a number varied", ["got 0.12", "got 0.57"], "got undefined"],
  ["one more line", ["a\nid x", "a\nid y"], "a\nid z\nb failed too"],
  ["a missing line", ["a\nid x", "a\nid y"], "a"],
  ["which check a verdict follows", ["users\nok\norders\nno", "users\nok\norders\nno"], "users\nno\norders\nok"],
])("%s makes another failure", (_, base, now) => {
  expect(compareTexts([now, now], base)).toBeDefined();
});

test("noise in one word never hides a change in another", () => {
  const words = fc.uniqueArray(fc.stringMatching(/^[g-z]{3,8}$/), { minLength: 12, maxLength: 12 });
  const property = fc.property(words, fc.nat(6), fc.integer({ min: 1, max: 6 }), (all, noisy, offset) => {
    const text = (...edits) => Object.assign(all.slice(0, 7), ...edits).join(" ");
    const base = [7, 8, 9].map((index) => text({ [noisy]: all[index] }));
    expect(compareTexts([text({ [noisy]: all[10] })], base)).toBeUndefined();
    expect(compareTexts([text({ [noisy]: all[10], [(noisy + offset) % 7]: all[11] })], base)).toBeDefined();
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
