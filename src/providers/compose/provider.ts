import { attachWithEgress, withPlaceholders } from "../../egress/index.js";
import { attachProject } from "../../platforms/docker/containers/stack.js";
import type { Provider } from "../provider.js";
import { compose } from "./declaration.js";
import { refreshHooks } from "./refresh.js";

/** The repo's own compose files, rewritten so that the run shares nothing. */
export const composeProvider: Provider = {
  ...compose,

  async plan(context) {
    const { planCompose } = await import("./plan.js");
    return planCompose(withPlaceholders(context));
  },

  async attach(given, layout) {
    const context = withPlaceholders(given);
    return attachWithEgress(context, await attachProject(context, layout, refreshHooks(context)));
  },

  settings: async (context, layout) =>
    (await import("./settings.js")).currentSettings(withPlaceholders(context), layout),

  update: async (context, layout, request) =>
    (await import("./update.js")).updateCompose(withPlaceholders(context), layout, request),

  guard: async (context, options) => (await import("./script/index.js")).openComposeGuard(context, options),
};
