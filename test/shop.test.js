import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "./support/cli.js";
import { vitestIn } from "./support/consumer.js";
import { docker, leftovers, startLive } from "./support/docker.js";
import { folder, root } from "./support/repo.js";
import { remains } from "./support/traces.js";

test("the unedited shop passes a write and a read beside its live copy, whose data stays its own", async () => {
  // The live copy has the file's fixed names, and is removed afterwards: it must not be somebody's real shop.
  expect(await docker("volume", "ls", "-q", "-f", "name=^shop_pgdata$")).toBe("");
  expect(await docker("ps", "-aq", "-f", "label=com.docker.compose.project=shop")).toBe("");
  const dir = folder({}, { from: "fixtures/shop" });
  expect(readFileSync(join(dir, ".testenv/manifest.yaml"), "utf8").trimEnd().split("\n").length).toBeLessThan(25);
  await startLive(dir);
  const live = (path, body) =>
    fetch(`http://127.0.0.1:8080${path}`, body && { method: "POST", body: JSON.stringify(body) });
  await expect.poll(async () => (await live("/notes", { title: "real" })).status).toBe(201);

  const ran = await run(dir);
  expect(ran.result.actions.map(({ status }) => status)).toEqual(["pass", "pass", "pass"]);
  expect(ran.check("liveStackUnmodified")).toMatchObject({ status: "pass", detail: expect.stringContaining("shop") });
  expect([ran.exitCode, await remains(ran.result.slot)]).toEqual([0, []]);
  expect(await (await live("/search?q=")).json()).toEqual([{ id: 1, title: "real" }]);
});

test("the vitest example shares one shop between its workers", async () => {
  const dir = folder();
  for (const name of ["shop", "shop-vitest"])
    cpSync(join(root, "fixtures", name), join(dir, name), { recursive: true });
  const { all, exitCode } = await vitestIn(dir, join(dir, "shop-vitest"));
  expect(all).toMatch(/Tests +3 passed/);
  expect([exitCode, await leftovers("shop-test-test-shop-")]).toEqual([0, []]);
});
