import { execaSync } from "execa";
import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { decide } from "../../src/gate/decision/decide.js";
import { settingsFrom } from "../../src/gate/decision/settings.js";
import { markdownReport } from "../../src/report/markdown.js";

const action = (name, status, more) => ({ name, status, durationMs: 5, ...more });
const phase = (name, more) => ({
  phase: name,
  status: "pass",
  durationMs: 5,
  assertions: [],
  isolationChecks: [],
  ...more,
});

function resultOf(actions, more) {
  const fields = {
    verdict: "fail",
    runClass: "regression",
    repo: "shop",
    commit: "c".repeat(40),
    totalDurationMs: 4200,
  };
  return { ...fields, manifest: ".testenv/manifest.yaml", phases: [], events: [], actions, ...more };
}

function judged(result, before, history = {}, options = {}) {
  const baseline = { commit: "b".repeat(40), endedAt: "", from: "base", actions: before };
  const decision = decide(result, { baseline, history: new Map(Object.entries(history)), settings: settingsFrom() });
  return markdownReport(result, { decision, ...options });
}

test("says what broke and why, how to repeat it, what is flaky, and what the isolation checks saw", () => {
  const pay = action("pay", "fail", {
    reason: "the status is 502",
    expected: { status: 200 },
    actual: { status: 502 },
    source: { file: ".testenv/manifest.yaml", line: 12 },
  });
  const search = action("search", "pass", { attempts: [{ status: "fail" }, { status: "pass" }] });
  const check = { check: "liveStackUnmodified", status: "pass", detail: "watched 4 containers" };
  const result = resultOf([pay, search, action("old", "fail", { reason: "timed out" })], {
    phases: [phase("teardown", { isolationChecks: [check] })],
    events: [{ type: "egress.deny", action: "pay", message: "denied api.bank.test:443" }],
  });
  const before = [action("pay", "pass"), action("search", "pass"), action("old", "fail"), action("gone", "pass")];
  expect(judged(result, before, { search: { outcomes: "ppkp" } })).toMatchInlineSnapshot(`
    "## ❌ testenv blocked this change: 1 test broke

    **1 regression** · 1 removed · 1 flaky · 1 known failure

    \`shop\` · commit \`ccccccc\` · compared with the base \`bbbbbbb\` · 4.2 s

    ### What broke

    #### \`pay\` · regression

    \`.testenv/manifest.yaml:12\` · failed; passed at the baseline

    the status is 502

    \`\`\`diff
    + expected: {"status":200}
    - actual:   {"status":502}
    \`\`\`

    The egress proxy refused:

    - denied \`api.bank.test:443\`

    ### Reproduce it

    \`\`\`sh
    testenv run --only pay
    \`\`\`

    ### Flaky

    | Test | Attempts | Recent runs of the base branch |
    | --- | --- | --- |
    | \`search\` | fail → pass | 🟩🟩🟨🟩 flaky in 1 of 4 |

    Oldest first: 🟩 passed, 🟨 flaky, 🟥 failed, ⬜ skipped.

    ### Removed or changed

    | Test | Note |
    | --- | --- |
    | \`gone\` | in the baseline, and gone now |

    <details><summary>1 known failure, already failing on the base</summary>

    | Test | Note |
    | --- | --- |
    | \`old\` | timed out |

    </details>

    <details><summary>Isolation checks: 1 passed</summary>

    | Check | Status | What it looked at |
    | --- | --- | --- |
    | \`liveStackUnmodified\` | ✅ pass | watched 4 containers |

    </details>
    "
  `);
});

test("a step that failed is told once, before the tests that it kept from running", () => {
  const launch = phase("launch", {
    status: "fail",
    error: "db exited 3",
    logTail: { service: "db", text: "no space" },
  });
  const result = resultOf([action("pay", "skip", { skipped: "stopped", reason: "launch failed" })], {
    phases: [launch],
  });
  const text = judged(result, [action("pay", "pass")]);
  expect(text).toMatch(/a step or check failed.*db exited 3.*no space.*\| `pay` \| not run \|.*\ntestenv run\n/s);
  expect(text.match(/db exited 3/g)).toHaveLength(1);
});

test("without a decision it reports the run, a command by its cases and in its folder of a monorepo", () => {
  const tests = [action("adds", "fail", { source: { file: "sum.test.js", line: 3 } }), action("subtracts", "pass")];
  const text = markdownReport(
    resultOf([action("unit", "fail", { tests })], { manifest: "api/.testenv/manifest.yaml" }),
  );
  expect(text).toMatch(
    /^## ❌ testenv failed\n\n1 failed · 1 passed\n.*`unit > adds` · failed\n\n`api\/sum.test.js:3`/s,
  );
  expect(text).toContain("testenv run api/.testenv/manifest.yaml --only unit\n");
});

const hostile = fc
  .array(
    fc.constantFrom(
      ...["`", "```", "|", "\\", "\n", "\r", " ", "    ", "a", "1.", "-", "#", "*", "_", "~~", "$", "'", '"', ":", "="],
      ...["@team", "#12", "GH-3", ":tada:", "<b>", "</details>", "<!--", "[x](y)", "![x](y)", "&amp;", "\u001b[31m"],
      ...["https://evil.test", "www.evil.test", "a@evil.test", "$(touch x)", "[^1]", "\u2028", "\0"],
    ),
    { minLength: 1, maxLength: 8 },
  )
  .map((parts) => parts.join(""));

function everywhere(text, count = 12) {
  const failure = { reason: text, expected: text, actual: { text }, logTail: { service: text, text } };
  const source = { file: text, line: 1 };
  const flaky = { attempts: [{ status: "fail" }, { status: "pass" }] };
  const actions = Array.from({ length: count }, (_, n) => [
    action(`${n}${text}`, "fail", { ...failure, source }),
    action(`known${n}${text}`, "fail", { reason: text }),
    action(`${text}${n}`, "pass", flaky),
  ]).flat();
  const isolationChecks = actions.map(() => ({ check: text, status: "fail", detail: text }));
  const events = actions.flatMap(({ name }) => [
    { type: "warning", message: `${text}${name}` },
    ...[1, 2, 3, 4, 5].map((n) => ({ type: "egress.deny", action: name, message: `${text}${n}` })),
  ]);
  const phases = [phase("teardown", { status: "fail", error: text, output: text, isolationChecks })];
  const result = resultOf(actions, { repo: text, profile: text, manifest: text, params: { a: text }, phases, events });
  return [result, actions.filter(({ name }) => name.startsWith("known"))];
}

test("whatever users' text holds, it adds no markup, link, mention or reference, and breaks no table or fence", () => {
  const tags = (html, names) => html.match(new RegExp(`</?(${names})\\b`, "g"));
  const skeleton = "h\\d|table|details|summary";
  const harmless = tags(marked(judged(...everywhere("word"))), skeleton);
  const property = fc.property(hostile, (text) => {
    const html = marked(judged(...everywhere(text), {}, { variant: text }));
    expect(tags(html, skeleton)).toEqual(harmless);
    expect(tags(html, "a|b|img|em|del|ol|hr|blockquote|br")).toBeNull();
    const outsideCode = html.replace(/<code.*?<\/code>/gs, "").replaceAll("&#39;", "'");
    expect(outsideCode).not.toMatch(/@|#\d|GH-\d|:\w+:|evil|<!--|[`|$[*]/);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test("the command that reproduces a failure reaches testenv with the very words", () => {
  const name = "it's $(touch x) `a` *";
  const text = markdownReport(resultOf([action(name, "fail")], { params: { who: '"; b\nc' } }));
  const command = marked.lexer(text).find(({ lang }) => lang === "sh").text;
  const { stdout } = execaSync("sh", ["-c", `testenv() { printf '%s\\0' "$@"; }; ${command}`]);
  expect(stdout.split("\0")).toEqual(["run", "--param", 'who="; b\nc', "--only", "it's $(touch x) `a` \\*", ""]);
});

test.each([65_000, 1_000_000])("however much went wrong, it keeps within %i bytes and counts the rest", (maxBytes) => {
  for (const text of ["語".repeat(3000), "`".repeat(3000), "@ a ".repeat(1000)]) {
    const report = judged(...everywhere(text, 220), {}, { maxBytes });
    expect(Buffer.byteLength(report)).toBeLessThanOrEqual(maxBytes);
    expect(report).toMatch(/220 tests broke.*…and \d+ more\./s);
  }
});

test("a case's trace is shown without Node's own frames, and a repeated flake with the doubt that is left", () => {
  const actual = "Error: no\n    at Test.run (node:internal/test_runner/test:796:25)\n    at total (cart.js:3:1)";
  const attempts = ["fail", "pass", "fail", "fail", "fail", "pass"].map((status) => ({ status }));
  const tests = [action("totals", "fail", { actual }), action("pays", "pass", { attempts })];
  const before = action("unit", "pass", { tests: tests.map(({ name }) => action(name, "pass")) });
  const text = judged(resultOf([action("unit", "fail", { tests })]), [before]);
  expect(text).toContain("\nError: no\n    at total (cart.js:3:1)\n```");
  expect(text).toMatch(/\| `unit > pays` \| failed 4 of 6 attempts.*it may be a new race/);
});
