import type { ComposeModel } from "./model.js";
import { Draft, type Facts, type Rule } from "./rule.js";
import { hostAccess } from "./rules/access.js";
import { binds } from "./rules/binds.js";
import { builtImages, pulledImages } from "./rules/images.js";
import { ownership, proxyLabels } from "./rules/labels.js";
import { logging, restarts, selection } from "./rules/lifecycle.js";
import { localhostSettings } from "./rules/localhost.js";
import { containerNames, containerReferences } from "./rules/names.js";
import { defaultBridge, networks } from "./rules/networks.js";
import { ports } from "./rules/ports.js";
import { subnets } from "./rules/subnets.js";
import { unknownAttributes } from "./rules/unknown.js";
import { volumes } from "./rules/volumes.js";

/** In order: a rule may lean on those above it. */
const RULES: Rule[] = [
  unknownAttributes,
  selection,
  defaultBridge,
  containerReferences,
  containerNames,
  hostAccess,
  networks,
  subnets,
  volumes,
  binds,
  builtImages,
  pulledImages,
  ports,
  localhostSettings,
  restarts,
  logging,
  proxyLabels,
  ownership,
];

/** Isolates a model that Compose resolved under the run's project name. The model itself is left as it is. */
export function rewrite(model: ComposeModel, facts: Facts): Draft {
  const draft = new Draft(structuredClone(model), facts.share);
  for (const rule of RULES) rule(draft, facts);
  return draft;
}
