import type { Provider } from "../provider.js";

export const composeProvider: Provider = {
  name: "compose",
  capabilities: { containers: true, egress: false, hardening: false },
  plan: () => Promise.reject(new Error("SEAM")),
  attach: () => Promise.reject(new Error("SEAM")),
};
