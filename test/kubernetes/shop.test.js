import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { faultsOf, run } from "../support/cli.js";
import { api, clusterLeftovers, kubectl, removeNamespace } from "../support/cluster.js";
import { folder } from "../support/repo.js";

const RBAC = "/apis/rbac.authorization.k8s.io/v1";

test("the unedited shop chart passes a write and a read beside its live release, which stays as it was", async () => {
  const dir = folder({}, { from: "fixtures/shop-chart" });
  onTestFinished(async () => {
    await removeNamespace("shop");
    for (const kind of ["clusterroles", "clusterrolebindings"]) await api(`${RBAC}/${kind}/shop-api`, "DELETE");
  });
  await execa("helm", ["install", "shop", "chart", "--namespace=shop", "--create-namespace"], { cwd: dir });
  const live = (path, ...rest) => api(`/api/v1/namespaces/shop/services/web:80/proxy${path}`, ...rest);
  await expect.poll(() => live("/health"), { timeout: 120_000, interval: 500 }).toEqual({ status: "ok" });
  await live("/notes", "POST", { title: "real" });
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
