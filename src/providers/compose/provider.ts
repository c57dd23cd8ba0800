import { attachGated, withPlaceholders } from "../../egress/index.js";
import { attachProject } from "../../platforms/docker/containers/stack.js";
import type { Provider } from "../provider.js";
import { refreshCopies } from "./refresh.js";

/** The repo's own compose files, rewritten so that the run shares nothing. */
export const composeProvider: Provider = {
  name: "compose",
  capabilities: { containers: true, egress: true, hardening: true },

  async plan(context) {
    const { planCompose } = await import("./plan.js");
    return planCompose(withPlaceholders(context));
  },

  async attach(given, layout) {
    const context = withPlaceholders(given);
    return attachGated(context, await attachProject(context, layout, { refresh: () => refreshCopies(context) }));
  },
};
