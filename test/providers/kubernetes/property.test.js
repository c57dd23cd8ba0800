import fc from "fast-check";
import { expect, test } from "vitest";
import { separationOf } from "../../../src/providers/kubernetes/separation.js";
import { stagesOf } from "../../../src/providers/kubernetes/stages.js";
import { isolated, RUN } from "../../support/kubernetes-objects.js";

const KINDS =
  `Pod Service Secret ConfigMap Namespace PersistentVolumeClaim StatefulSet Ingress ClusterRole ClusterRoleBinding
  RoleBinding NetworkPolicy CustomResourceDefinition ValidatingWebhookConfiguration ClusterIssuer`.split(/\s+/);
const KEYS = `spec containers volumes ports rules subjects roleRef data webhooks namespace namespaceSelector matchLabels
  annotations metadata hostPath path type env value resources limits securityContext capabilities add kind name`.split(
  /\s+/,
);

/** The fields that the rules read, holding anything: nothing has validated an object yet. */
const { fields } = fc.letrec((tie) => ({
  fields: fc.dictionary(fc.constantFrom(...KEYS), tie("value"), { maxKeys: 6, noNullPrototype: true }),
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, 1, "", "shop", "db.shop.svc", "NodePort", "ServiceAccount", "ClusterRole"),
    tie("fields"),
    fc.array(tie("fields"), { maxLength: 2 }),
  ),
}));
const object = fc
  .tuple(fc.constantFrom(...KINDS), fc.constantFrom("db", "api"), fc.constantFrom("shop", "other", undefined), fields)
  .map(([kind, name, namespace, { kind: _, ...rest }]) => ({
    ...rest,
    is: `${kind}/${name}`,
    metadata: { namespace },
  }));

test("whatever the files hold, a plan with no refusal makes nothing outside the run's namespace", () => {
  const facts = { hardening: { memory: "1g", dropCapabilities: true, readOnlyRoot: true }, restrictsEgress: true };
  const holds = fc.property(fc.array(object, { maxLength: 4 }), (objects) => {
    const before = structuredClone(objects);
    const result = isolated(objects, facts);
    const staged = stagesOf(result.draft).flatMap((stage) => stage.objects);
    const checks = Object.values(separationOf(result.draft, result.facts));
    expect(objects).toEqual(before);
    if (result.refused.length > 0) return;
    expect(staged.filter(({ object, clusterWide }) => clusterWide || object.metadata.namespace !== RUN)).toEqual([]);
    expect(checks.filter(({ status }) => status !== "pass")).toEqual([]);
  });
  fc.assert(holds, { seed: 16, numRuns: 200 });
});
