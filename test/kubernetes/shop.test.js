import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { faultsOf, run } from "../support/cli.js";
import { clusterLeftovers, kubectl } from "../support/cluster.js";
import { folder } from "../support/repo.js";

test("the unedited shop chart passes a write and a read beside its live release, which stays as it was", {
  timeout: 300_000,
}, async () => {
  const dir = folder({}, { from: "fixtures/shop-chart" });
  onTestFinished(() =>
    kubectl("delete", "namespace/shop", "clusterrole/shop-api", "clusterrolebinding/shop-api", "--wait=false"),
  );
  await execa("helm", ["install", "shop", "chart", "--namespace=shop", "--create-namespace"], { cwd: dir });
  const live = async (path, body) => {
    const url = `/api/v1/namespaces/shop/services/web:80/proxy${path}`;
    const args = body ? ["create", "--raw", url, "-f", "-"] : ["get", "--raw", url];
    return JSON.parse((await execa("kubectl", args, { input: JSON.stringify(body ?? {}) })).stdout);
  };
  await expect.poll(() => live("/health"), { timeout: 120_000, interval: 500 }).toEqual({ status: "ok" });
  await live("/notes", { title: "real" });
  const kinds = "secrets,configmaps,services,ingresses,jobs,persistentvolumeclaims,serviceaccounts";
  const versions = (...what) => kubectl("get", ...what, "-n", "shop", "-o", "jsonpath={..metadata.resourceVersion}");
  const state = () => Promise.all([versions(kinds), versions("clusterrole,clusterrolebinding", "shop-api")]);
  const before = await state();

  const ran = await run(dir);
  expect([faultsOf(ran), ran.result.actions.length]).toEqual([[], 3]);
  expect(ran.check("liveStackUnmodified")).toMatchObject({ status: "pass", detail: expect.stringContaining("shop") });
  expect([ran.exitCode, await clusterLeftovers(ran.result.slot)]).toEqual([0, []]);
  expect([await live("/search?q="), await state()]).toEqual([[{ id: 1, title: "real" }], before]);
  expect(readFileSync(join(ran.folder, "logs/migrate.log"), "utf8")).toContain("CREATE TABLE");
});
