import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execaSync } from "execa";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { compareRuns } from "../../src/gate/decision/compare.js";
import { writePage } from "../../src/gate/pipeline/page.js";
import { readRunResult } from "../../src/result/read.js";
import { phase, result, suite, tried } from "../gate/results.js";
import { folder, root } from "../support/repo.js";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");

let browser;
beforeAll(async () => {
  const executablePath = execaSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]).stdout;
  browser = await chromium.launch({ executablePath, args: QUIET });
});
afterAll(() => browser?.close());

async function open(result, { decision, files, ...options } = {}) {
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(writePage({ result, decision, folder: folder(files) })).href, { timeout: 90_000 });
  return { page, requests: requests.filter((url) => !url.startsWith("data:")) };
}

const stored = () => readRunResult(join(root, "test/result/v1/change.json"));

test("a real run shows what broke, where the time went and what was proved, and loads nothing", async () => {
  const { page, requests } = await open(stored(), { files: { "logs/api.log": "listening" } });
  expect(await page.locator("h1").innerText()).toBe("testenv failed");
  expect(await page.locator("#broken .expected").innerText()).toContain("404");
  expect(await page.locator("#isolation").innerText()).toContain("liveStackUnmodified");

  const bar = (label) => page.locator(`#timeline > .span:has([title="${label}"]) i`).boundingBox();
  const [db, api, test] = await Promise.all(["db", "api", "test"].map(bar));
  expect([db.x + db.width <= api.x + 2, api.x + api.width <= test.x + 2]).toEqual([true, true]);

  expect(await page.getByText("listening").isVisible()).toBe(false);
  await page.getByText("logs/api.log").click();
  expect(await page.getByText("listening").isVisible()).toBe(true);
  expect(requests).toHaveLength(1);
});

test("it follows the dark theme, and fits a phone", async () => {
  const { page } = await open(stored(), { colorScheme: "dark", viewport: { width: 380, height: 700 } });
  const seen = await page.evaluate(() => [
    getComputedStyle(document.body).backgroundColor,
    document.documentElement.scrollWidth,
  ]);
  expect(seen).toEqual(["rgb(18, 21, 26)", 380]);
});

test("history, egress denials and pictures are shown", async () => {
  const denial = { ts: "", severity: "warn", type: "egress.deny", message: "denied mail.test:25", action: "A" };
  const candidate = result("pr", { A: { status: "fail", artifacts: ["artifacts/a/shot.gif"] } }, { events: [denial] });
  const decision = compareRuns(candidate, [result("c1", { A: tried("fail", "pass") }), result("c2", { A: "pass" })]);
  const { page } = await open(candidate, { decision, files: { "artifacts/a/shot.gif": PIXEL } });
  const card = page.locator("#broken article");
  expect(await card.innerText()).toContain("denied mail.test:25");
  expect(await card.locator(".history").getAttribute("title")).toBe("last 2 base runs: 1 passed, 1 flaky, 0 failed");
  expect(await card.locator("img").evaluate((image) => image.naturalWidth)).toBe(1);
});

test("users' text stays text", async () => {
  const text = `"'></title></pre></style><b id="injected">&amp;`;
  const action = {
    name: text,
    status: "fail",
    reason: text,
    expected: text,
    actual: { [text]: text },
    evidenceRef: "e.txt",
  };
  const events = ["warning", "change", "egress.deny", "step.start", "step.end"].map((type, second) => {
    return { ts: `2030-01-01T00:00:0${second}Z`, severity: "info", type, message: text, payload: { status: text } };
  });
  const phases = [
    phase(text, "fail", { error: text, isolationChecks: [{ check: text, status: "fail", detail: text }] }),
  ];
  const candidate = result(text, { action }, { repo: text, branch: text, params: { [text]: text }, events, phases });
  const { page } = await open(candidate, { decision: compareRuns(candidate), files: { "e.txt": text } });
  expect(await page.locator("#injected").count()).toBe(0);
  expect(await page.locator("#tests .name").innerText()).toBe(text);
});

test("of 10,000 tests, the one that failed is in sight and the rest are a click away", async () => {
  const cases = Object.fromEntries(
    Array.from({ length: 10_000 }, (_, n) => [`case ${n}`, n === 7777 ? "fail" : "pass"]),
  );
  const { page } = await open(result("pr", { unit: suite(cases) }));
  expect(await page.locator("#tests > table .name").allInnerTexts()).toEqual(["unit > case 7777"]);
  expect(await page.locator("#tests > details > summary").innerText()).toBe("9999 tests passed");
  expect(await page.locator("#tests > details .name").count()).toBe(9999);
});
