import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { faultsOf, run, testenvJson } from "../support/cli.js";
import { api, clusterLeftovers, documents, job, liveNamespace, workload } from "../support/cluster.js";
import { folder, manifest, unique } from "../support/repo.js";
import { SERVE } from "../support/stack.js";

const RBAC = "rbac.authorization.k8s.io";

test("a chart's hazards are refused; with share, Helm 3 runs it confined, its hooks in turn and no secret in sight", async () => {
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
    job("migrate", "wget -qO- http://db:8080/health 2>&1 || echo no db", {
      metadata: {
        annotations: { "helm.sh/hook": "pre-install,post-install", "helm.sh/hook-delete-policy": "hook-succeeded" },
      },
    }),
    ...workload("db", `sleep 1; ${SERVE}`),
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
  const env = { TOKEN: token, PATH: `${process.env.TEST_HELM3}:${process.env.PATH}` };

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
  expect([await clusterLeftovers(ran.result.slot), (await api(`/api/v1/namespaces/${live}/pods`)).items]).toEqual([
    [],
    [],
  ]);
  expect(readFileSync(join(ran.folder, "logs/migrate.log"), "utf8")).toMatch(/no db\n(.*\n)?ok\n$/);
  await expect.poll(async () => JSON.stringify(await api("/apis")), { interval: 500 }).not.toContain(group);
});
