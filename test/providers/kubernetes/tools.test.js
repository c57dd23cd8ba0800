import { expect, test } from "vitest";
import { tidied } from "../../../src/providers/kubernetes/render/tools.js";

test.each([
  [
    "- at '/db/password': 'Pw93kd0LqmZx' does not match pattern",
    "- at '/db/password': [redacted] does not match pattern",
  ],
  [
    "- at '/image/tag': 'v93kd0LqmZx' does not match pattern",
    "- at '/image/tag': 'v93kd0LqmZx' does not match pattern",
  ],
  ["yaml: unknown anchor 'Pw93kd0LqmZx' referenced", "yaml: unknown anchor [redacted] referenced"],
  ["yaml: unknown anchor 'defaults' referenced", "yaml: unknown anchor 'defaults' referenced"],
  [
    "literal sources [A=Pw93kd0 TOKEN:Pw93kd0]: invalid literal source TOKEN:Pw93kd0, expected key=value",
    "the literal TOKEN is not in the form key=value",
  ],
])("%s is shown without a secret", (said, shown) => {
  expect(tidied(said)).toBe(shown);
});
