import type { Provider } from "../provider.js";

export const provisionerProvider: Provider = {
  name: "provisioner",
  capabilities: { containers: true, egress: false, hardening: false },
  plan: () => Promise.reject(new Error("SEAM")),
  attach: () => Promise.reject(new Error("SEAM")),
};
