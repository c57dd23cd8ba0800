import * as z from "zod/mini";
import { isMap } from "../../manifest/field.js";
import { listed } from "../../manifest/loader/findings.js";
import { about, maybe, text, textOrTexts, texts, valueMap } from "../../manifest/schema/scalars.js";
import { select } from "../../manifest/walk.js";
import type { ProviderDeclaration } from "../declaration.js";

const helmSchema = z.strictObject({
  chart: about("The chart's folder or archive, or a reference such as oci://HOST/NAME:VERSION.", text),
  values: maybe("Values files, in order.", textOrTexts),
  set: maybe("Values by their path, such as image.tag. Takes placeholders and secrets.", valueMap),
});

const kubernetesSchema = z.strictObject({
  manifests: maybe("Files, or folders of YAML and JSON files.", textOrTexts),
  kustomize: maybe("The folder of a kustomization.", text),
  helm: maybe("A Helm chart. The release has the chart's name.", helmSchema),
  build: maybe(
    "By image name, the folder or the Dockerfile from which the run builds its own.",
    z.record(z.string(), text),
  ),
  context: maybe("The kubectl context. Needed unless the current one is a local cluster.", text),
  share: maybe("Refused hazards to allow all the same. A refusal gives the entry to add.", texts),
});

export type KubernetesOptions = z.infer<typeof kubernetesSchema>;

export const AT_KUBERNETES = ["phases", "launch", "kubernetes"];

const SOURCES = ["manifests", "kustomize", "helm"];

export const kubernetes = {
  name: "kubernetes",
  schema: maybe("The repo's own manifests, kustomization or chart, in a namespace of the run's.", kubernetesSchema),
  platform: "kubernetes",
  capabilities: { containers: true, egress: "deny-all", hardening: true },
  companions: ["processes"],
  exclusive: ["live.namespace", "phases.launch.hardening.ephemeralStorage"],
  unsupported: {
    "phases.launch.egress.allow.*":
      "a NetworkPolicy knows no host names, and there is no egress proxy; only `allow: []` can be enforced",
    "phases.launch.egress.credentials": "there is no egress proxy to add them",
    "phases.launch.reset.*": "the cluster gives no way to save a volume's data and put it back",
    "live.project": "it names a Compose project; write live.namespace",
    "phases.launch.hardening.pids": "a pod cannot ask for a process limit; only the kubelet's podPidsLimit sets one",
  },
  share: (settings) => settings?.share ?? [],
  audit({ value, at }, findings) {
    if (!isMap(value)) return;
    const [first, ...others] = SOURCES.filter((key) => Object.hasOwn(value, key));
    if (first === undefined) findings.error("missing_key", at, `needs one of ${listed(SOURCES)}`);
    for (const key of others) {
      findings.error("conflict", [...at, key], `cannot stand beside ${first}: a stack has one source; keep one`);
    }
    for (const entry of select(value, "helm.set.*", at)) {
      if (/^(\\.|[^.[\\])+(\.(\\.|[^.[\\])+)*$/.test(String(entry.at.at(-1)))) continue;
      const message =
        "must be a path such as image.tag or labels.a\\.b; to change an item of a list, set the whole list";
      findings.error("invalid_value", entry.at, message);
    }
  },
} as const satisfies ProviderDeclaration<KubernetesOptions | undefined>;
