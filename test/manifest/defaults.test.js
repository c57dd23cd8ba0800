import { expect, test } from "vitest";
import { callsOf } from "../../src/manifest/uses.js";
import { suiteWith } from "./support.js";

const LAUNCH = "  launch: { compose: true }\n";

/** By call, what it has under this key. */
const given = ({ loaded }, key) =>
  Object.fromEntries(callsOf(loaded.manifest).map(({ value }) => [value.name, value.invoke[key]]));

test("a call gets the default headers once their values are there, unless it overrides or drops one", () => {
  const suite = suiteWith(
    `headers: { Authorization: "Bearer {{login.token}}", x-cart: "{{cart.id}}", x-v: 1.10 }
include: more.yaml
before:
- { name: login, invoke: { http: api/login } }
- { name: seed, invoke: { http: api/seed } }
actions:
- { name: other, invoke: { http: api/, headers: { authorization: Basic x, X-V: null } } }
- name: shop
  invoke:
    sequence:
    - { name: cart, invoke: { http: api/carts } }
    - { name: pay, invoke: { http: "api{{cart.url}}" } }
- { name: command, invoke: { run: x } }`,
    { "more.yaml": "headers: { authorization: null, x-v: 2 }\nactions: [{ name: more, invoke: { http: api/ } }]" },
    LAUNCH,
  );
  const both = { Authorization: "Bearer {{login.token}}", "x-v": "1.10" };
  expect(suite.problems).toEqual([]);
  expect(given(suite, "headers")).toEqual({
    login: { "x-v": "1.10" },
    seed: both,
    other: { authorization: "Basic x" },
    cart: both,
    pay: { ...both, "x-cart": "{{cart.id}}" },
    more: { "x-v": "2" },
  });
});

test("commands and hooks get the default variables", () => {
  const suite = suiteWith(`env: { A: 1, B: b }
after: [{ run: x }]
actions:
- { name: plain, invoke: { run: x } }
- { name: own, invoke: { run: x, env: { A: null, b: 2 } } }
- { name: request, invoke: { http: ":1/" } }`);
  expect(given(suite, "env")).toEqual({ plain: { A: "1", B: "b" }, own: { B: "b", b: "2" } });
  expect(suite.loaded.manifest.phases.test.after).toEqual([{ run: "x", env: { A: "1", B: "b" } }]);
});

test.each([
  ["sent", "POST api:80/x", LAUNCH],
  ["sent", ":{api_port}/x", LAUNCH],
  ["sent", "http://localhost:8080/x", LAUNCH],
  ["sent", "v1/x", `${LAUNCH}targets: { v1: "http://127.0.0.1:{api_port}/v1" }`],
  ["sent", "stage/x", "targets: { stage: https://stage.example }"],
  ["withheld", "https://pay.example/x", LAUNCH],
  ["withheld", "http://localhost.pay.example/x", LAUNCH],
  ["withheld", "live-api/x", LAUNCH],
  ["withheld with a warning", "{{first.next}}", LAUNCH],
  ["withheld with a warning", "http://localhost{{first.next}}", LAUNCH],
  ["withheld with a warning", "pay/x", `${LAUNCH}targets: { pay: https://pay.example }`],
  ["withheld with a warning", "pay/x", `${LAUNCH}targets: { pay: "http://localhost:{param.p}" }\nparams: { p: "1" }`],
  ["withheld with a warning", "pay/x", "targets: { stage: https://stage.example, pay: https://pay.example }"],
])("default headers are %s for %s under %j", (outcome, target, top) => {
  const lines = `headers: { x-key: k }\nbefore: [{ name: first, invoke: { run: x } }]\nactions: [{ name: a, invoke: { http: "${target}" } }]`;
  const suite = suiteWith(lines, {}, top);
  const isWarned = suite.problems.some((problem) => /^:7 may be outside the test stack.* x-key;/.test(problem));
  expect(given(suite, "headers").a ? "sent" : isWarned ? "withheld with a warning" : "withheld").toBe(outcome);
});

test("a mistake in a default is reported once, at its own line", () => {
  const { problems } = suiteWith(`headers:
  authorization: "{{logn.token}}"
  x-key: "{secret.KEY}"
  x-empty:
env: [A]
before: [{ name: login, invoke: { run: x } }]
actions: [{ name: a, invoke: { http: ":1/" } }, { name: b, invoke: { http: ":1/" } }]`);
  expect(problems).toEqual([
    ':6 {{logn.token}}: no earlier step is named "logn"; did you mean "login"?',
    ':7 "KEY" is not declared under requires.secrets',
    ":8 must be text, but is empty",
    ":9 must be a map, but is a list",
  ]);
});

test("a form is not sent under the default content type", () => {
  const actions = "actions: [{ name: form, invoke: { http: api/, form: { user: ann } } }]";
  const suite = suiteWith(`headers: { Content-Type: application/json, x: a }\n${actions}`, {}, LAUNCH);
  expect(given(suite, "headers")).toEqual({ form: { x: "a" } });
});
