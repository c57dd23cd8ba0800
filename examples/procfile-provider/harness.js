import { procfileProvider } from "./provider.js";

/** @type {import("@horus/testenv/testing").ProviderHarness} */
export const harness = {
  provider: procfileProvider,
  sample({ services }) {
    const lines = Object.entries(services).map(([name, { script }]) => `${name}: ${script}\n`);
    return { settings: "Procfile", files: { Procfile: lines.join("") } };
  },
};
