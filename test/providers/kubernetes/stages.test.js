import { expect, test } from "vitest";
import { nameOf } from "../../../src/providers/kubernetes/objects.js";
import { stagesOf } from "../../../src/providers/kubernetes/stages.js";
import { isolated } from "../../support/kubernetes-objects.js";

const hook = (is, events, { weight, policy } = {}) => ({
  is,
  metadata: {
    annotations: { "helm.sh/hook": events, "helm.sh/hook-weight": weight, "helm.sh/hook-delete-policy": policy },
  },
});

/** Each stage as a line: its objects with their waits, then what it removes. */
const steps = (objects, facts) =>
  stagesOf(isolated(objects, facts).draft).map(({ objects, remove }) =>
    [
      ...objects.map(({ object, waitFor }) => nameOf(object) + (waitFor ? ` until ${waitFor}` : "")),
      ...remove.map((object) => `remove ${nameOf(object)}`),
    ].join(", "),
  );

test("CRDs come first, then hooks by weight and name around the stack, and no test, upgrade or delete hook", () => {
  const objects = [
    hook("Job/seed", "post-install"),
    { is: "Deployment/api" },
    { is: "Secret/s" },
    hook("Job/b", "pre-upgrade, Pre-Install"),
    hook("Pod/a", "pre-install"),
    hook("Job/late", "pre-install", { weight: "10" }),
    hook("ConfigMap/z", "pre-install", { weight: "-5" }),
    ...["test", "pre-delete", "post-upgrade"].map((event) => hook(`Job/${event}`, event)),
    { is: "CustomResourceDefinition/d" },
  ];
  expect(steps(objects, { share: ["cluster-wide"] })).toEqual([
    "CustomResourceDefinition/d until established",
    "ConfigMap/z",
    "Pod/a until completed",
    "Job/b until completed",
    "Job/late until completed",
    "Secret/s, Deployment/api",
    "Job/seed until completed",
  ]);
});

test("a hook is removed when it asks for that or its name is needed, and otherwise keeps its log", () => {
  const objects = [
    hook("Secret/a", "pre-install", { policy: "hook-succeeded" }),
    hook("Job/b", "pre-install", { policy: "before-hook-creation,hook-succeeded" }),
    hook("Job/twice", "pre-install,post-install"),
    { is: "Secret/a" },
  ];
  expect(steps(objects)).toEqual([
    "Secret/a",
    "Job/b until completed",
    "Job/twice until completed, remove Secret/a",
    "Secret/a, remove Job/twice",
    "Job/twice until completed",
  ]);
});
