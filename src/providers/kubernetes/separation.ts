import { counted } from "../../result/counted.js";
import { firstFew } from "../../result/excerpt.js";
import type { Finding } from "../../result/schema.js";
import type { Plan } from "../provider.js";
import { mapsAt, nameOf } from "./objects.js";
import type { Draft, Facts } from "./rules/rule.js";
import { settingsOf } from "./settings.js";

/** Setup's isolation checks in their cluster meaning. Each fails on what its rules refused, and says what it looked at. */
export function separationOf(draft: Draft, facts: Facts): Plan["separation"] {
  const { objects, pods, clusterWide } = draft;
  const finding = (rules: RegExp, detail: string): Finding => {
    const refused = draft.refusals.filter(({ rule }) => rules.test(rule));
    if (refused.length > 0)
      return {
        status: "fail",
        detail: firstFew(
          refused.map(({ message }) => message),
          5,
          "; ",
        ),
      };
    const shared = draft.shared.size > 0 ? `; not counting what share allows: ${firstFew([...draft.shared], 5)}` : "";
    return { status: "pass", detail: detail + shared };
  };
  const wide = objects.filter((object) => clusterWide.has(object)).map(nameOf);
  const ofPods = counted(pods.length, "pod template");
  const volumes = counted(mapsAt(pods, "*.*.volumes.*").length, "volume");
  const settings = counted(objects.flatMap(settingsOf).length, "setting");
  return {
    disjointDockerProject: finding(
      /^(cluster-wide|operator)$/,
      `${counted(objects.length - wide.length, "object")} in the namespace ${facts.namespace}, and ${wide.join(", ") || "none"} outside it`,
    ),
    disjointDockerNetworks: finding(
      /^address$/,
      `searched ${settings} for names in other namespaces, and for the addresses of ${counted(facts.services.length, "Service")} of others`,
    ),
    disjointDockerVolumes: finding(
      /^(claim|volume)$/,
      `looked at the claims and at ${volumes} of ${ofPods}: none is bound to storage that exists`,
    ),
    disjointPortSpace: finding(
      /^host-namespace$/,
      `looked at ${counted(draft.ofType("Service").length, "Service")} and ${ofPods}: none takes a port of the node or an outside address`,
    ),
    disjointDataDir: finding(
      /^(host-path|privileged|capability)$/,
      `looked at ${ofPods}: none mounts a path of the node`,
    ),
  };
}
