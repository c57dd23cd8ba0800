import type { Provider } from "../provider.js";
import { provisioner } from "./declaration.js";
import { attachStack } from "./stack.js";

/** The user's own commands, run as written. Nothing is rewritten, so whatever they would share is refused. */
export const provisionerProvider: Provider = {
  ...provisioner,
  plan: async (context) => (await import("./plan.js")).planProvisioner(context),
  settings: async (context, layout) => (await import("./sources.js")).provisionedSettings(context, layout),
  attach: attachStack,
};
