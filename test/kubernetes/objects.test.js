import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { faultsOf, run, testenv, testenvJson } from "../support/cli.js";
import { clusterLeftovers, documents, kubectl, liveNamespace, workload } from "../support/cluster.js";
import { folder, manifest, unique } from "../support/repo.js";

const RBAC = "rbac.authorization.k8s.io";

test("a chart's hazards are refused, and with share it runs confined, with no secret in sight", async () => {
  const [live, group, token] = [await liveNamespace(), `${unique("g")}.example`, unique("declared-")];
  const hook = (events) => ({ name: events, namespace: live, annotations: { "helm.sh/hook": events } });
  const pod = (script) => ({
    restartPolicy: "Never",
    containers: [
      { name: "c", image: "testbox:1", command: ["sh", "-c", script], envFrom: [{ secretRef: { name: "s" } }] },
    ],
  });
  const objects = [
    { apiVersion: "v1", kind: "Pod", metadata: hook("post-install"), spec: pod('echo "got ${#GIVEN} and $MADE."') },
    { apiVersion: "v1", kind: "Pod", metadata: hook("pre-delete"), spec: pod("exit 1") },
    { apiVersion: `${group}/v1`, kind: "Offer", metadata: { name: "o" } },
    {
      apiVersion: `${RBAC}/v1`,
      kind: "ClusterRoleBinding",
      metadata: { name: live },
      roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: "edit" },
      subjects: [{ kind: "ServiceAccount", name: "default", namespace: live }],
    },
  ];
  const files = {
    "chart/Chart.yaml": { apiVersion: "v2", name: "app", version: "1.0.0" },
    "chart/templates/all.yaml": documents(objects),
    "chart/templates/secret.yaml": `{{- if .Values.off }}{{ fail "the text false" }}{{ end }}
apiVersion: v1
kind: Secret
metadata: { name: s }
stringData:
  GIVEN: {{ .Values.token }}
  MADE: made{{ randAlphaNum 20 }}`,
    "chart/crds/offer.yaml": {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `offers.${group}` },
      spec: {
        ...{ group, scope: "Namespaced", names: { kind: "Offer", plural: "offers" } },
        versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }],
      },
    },
  };
  const mayRead = (namespace) =>
    `kubectl --kubeconfig "$TEST_KUBECONFIG" auth can-i get secrets -n ${namespace} --as system:serviceaccount:{project}:default`;
  const repo = (share) =>
    folder({
      ...files,
      ...manifest({
        requires: { secrets: ["TOKEN"] },
        params: { off: "false" },
        phases: {
          launch: {
            kubernetes: { helm: { chart: "chart", set: { token: "{secret.TOKEN}", off: "{param.off}" } }, share },
          },
          test: {
            actions: [
              { name: "rights", invoke: { run: `${mayRead("{project}")} && ! ${mayRead(live)}`, isolate: false } },
              { name: "offer", invoke: { run: `kubectl get offers.${group} o -n {project}` } },
            ],
          },
        },
      }),
    });
  const env = { TOKEN: token };

  const plan = await testenvJson(repo([]), ["plan"], { env });
  const share = plan.json.refusals.map((refusal) => refusal.share);
  expect([plan.exitCode, share]).toEqual([1, [`CustomResourceDefinition/offers.${group}:cluster-wide`]]);
  expect(plan.json.objects.find(({ kind }) => kind === "Secret").stringData).toEqual({
    GIVEN: "[redacted:GIVEN]",
    MADE: "[redacted:MADE]",
  });

  const ran = await run(repo(share), [], { env });
  expect([ran.exitCode, faultsOf(ran)]).toEqual([0, []]);
  const kept = readdirSync(ran.folder, { recursive: true })
    .map((name) => join(ran.folder, name))
    .flatMap((path) => (statSync(path).isFile() ? readFileSync(path, "utf8") : []));
  expect(kept.join("")).toContain(`got ${token.length} and [redacted:MADE].`);
  expect([plan.all, ran.all, ...kept].join("")).not.toMatch(new RegExp(`${token}|made\\w{20}`));
  expect([await clusterLeftovers(ran.result.slot), await kubectl("get", "pods", "-n", live)]).toEqual([[], ""]);
});

test("init chooses the overlay of a kustomization, and its manifest passes", async () => {
  const readinessProbe = { httpGet: { path: "/health", port: "http" } };
  const container = { readinessProbe, ports: [{ name: "http", containerPort: 8080 }] };
  const dir = folder({
    "deploy/base/app.yaml": documents(workload("api", undefined, { container, service: { type: "LoadBalancer" } })),
    "deploy/base/kustomization.yaml": { resources: ["app.yaml"] },
    "deploy/overlays/prod/kustomization.yaml": { resources: ["../../base"], namespace: "prod" },
    "deploy/overlays/dev/kustomization.yaml": {
      resources: ["../../base"],
      namespace: unique("dev"),
      namePrefix: "dev-",
    },
  });
  expect((await testenv(dir, ["init"])).stdout).toContain("Chose deploy/overlays/dev.");
  const { phases } = parse(readFileSync(join(dir, ".testenv/manifest.yaml"), "utf8"));
  expect(phases.test.actions).toEqual([{ name: "dev-api is healthy", invoke: { http: "dev-api/health" } }]);
  expect(readFileSync(join(dir, ".github/workflows/testenv.yml"), "utf8")).toContain("helm/kind-action");
  const ran = await run(dir);
  expect([ran.exitCode, faultsOf(ran)]).toEqual([0, []]);
});

test("init finds a chart of `helm create`, and plain manifests with what to build and to decide", async () => {
  const drafted = async (dir) => {
    await testenv(dir, ["init", "--no-workflow"]);
    return readFileSync(join(dir, ".testenv/manifest.yaml"), "utf8");
  };
  const chart = folder();
  await execa("helm", ["create", "site"], { cwd: chart });
  expect(parse(await drafted(chart)).phases).toMatchObject({
    launch: { kubernetes: { helm: { chart: "site" } } },
    test: { actions: [{ invoke: { http: "site/" } }] },
  });

  const objects = workload("api", undefined, { container: { image: "ghcr.io/acme/api:2" }, pod: { hostPID: true } });
  const text = await drafted(
    folder({ "k8s/api.yaml": documents(objects), "services/api/Dockerfile": "FROM testbox:1" }),
  );
  expect(parse(text).phases.launch.kubernetes).toEqual({
    manifests: "k8s",
    build: { "ghcr.io/acme/api": "services/api" },
  });
  expect(text).toContain("#   - Deployment/api:hostPID");
});
