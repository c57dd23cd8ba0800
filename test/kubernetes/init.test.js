import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { testenv } from "../support/cli.js";
import { documents, workload } from "../support/cluster.js";
import { startProject } from "../support/github/project.js";
import { installAction } from "../support/github/runner.js";
import { commit, folder, unique } from "../support/repo.js";

const drafted = (dir) => parse(readFileSync(join(dir, ".testenv/manifest.yaml"), "utf8"));

test("init chooses the overlay of a kustomization, and by its manifest the Action blocks what a change broke", async () => {
  const container = {
    readinessProbe: { httpGet: { path: "/health", port: "http" } },
    ports: [{ name: "http", containerPort: 8080 }],
    volumeMounts: [{ name: "pages", mountPath: "/www" }],
  };
  const pod = { volumes: [{ name: "pages", configMap: { name: "pages" } }] };
  const project = await startProject(installAction(), {
    "deploy/base/app.yaml": documents(
      workload("api", undefined, { container, pod, service: { type: "LoadBalancer" } }),
    ),
    "deploy/base/page": "good",
    "deploy/base/kustomization.yaml": {
      resources: ["app.yaml"],
      configMapGenerator: [{ name: "pages", files: ["page"], literals: ["health=ok"] }],
    },
    "deploy/overlays/prod/kustomization.yaml": { resources: ["../../base"], namespace: "prod" },
    "deploy/overlays/dev/kustomization.yaml": {
      resources: ["../../base"],
      namespace: unique("dev"),
      namePrefix: "dev-",
    },
  });
  const dir = project.origin;
  expect((await testenv(dir, ["init"])).stdout).toContain("Chose deploy/overlays/dev.");
  expect(readFileSync(join(dir, ".github/workflows/testenv.yml"), "utf8")).toContain("helm/kind-action");
  const manifest = drafted(dir);
  expect(manifest.phases.test.actions).toEqual([{ name: "dev-api is healthy", invoke: { http: "dev-api/health" } }]);

  manifest.phases.test.actions.push(
    { name: "page", invoke: { http: "dev-api/page" }, expect: { equals: "good" } },
    { name: "old", invoke: { http: "dev-api/nothing" } },
  );
  commit(dir, { ".testenv/manifest.yaml": { ...manifest, gate: { attempts: 1 } } });
  const job = project.pullRequest({ "deploy/base/page": "bad" });
  const step = await job.step({ env: { KUBECONFIG: process.env.KUBECONFIG } });
  expect([step.exitCode, step.annotations.map(({ title }) => title)], step.log).toEqual([
    1,
    ["regression: page", "known-failure: old"],
  ]);
});

test("init finds plain manifests, with what to build and what to decide", async () => {
  const objects = workload("api", undefined, { container: { image: "ghcr.io/acme/api:2" }, pod: { hostPID: true } });
  const dir = folder({ "k8s/api.yaml": documents(objects), "services/api/Dockerfile": "FROM testbox:1" });
  await testenv(dir, ["init", "--no-workflow"]);
  expect(drafted(dir).phases.launch.kubernetes).toEqual({
    manifests: "k8s",
    build: { "ghcr.io/acme/api": "services/api" },
  });
  expect(readFileSync(join(dir, ".testenv/manifest.yaml"), "utf8")).toContain("#   - Deployment/api:hostPID");
});
