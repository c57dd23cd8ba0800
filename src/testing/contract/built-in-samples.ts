import type { SampleStack, WrittenSample } from "./sample.js";

/** The `sample` of a harness that gives none, by its provider's name. */
export const BUILT_IN_SAMPLES = new Map<string, (stack: SampleStack) => WrittenSample>([
  ["compose", (stack) => ({ settings: { files: "compose.yaml", share: stack.share }, files: composeFile(stack) })],
  ["provisioner", (stack) => ({ settings: "WEB_PORT={web_port} docker compose up -d", files: composeFile(stack) })],
  ["processes", (stack) => ({ settings: processesOf(stack) })],
]);

function processesOf({ services }: SampleStack): object {
  return Object.fromEntries(Object.entries(services).map(([name, { script }]) => [name, { run: script }]));
}

function composeFile({ services, image }: SampleStack): Record<string, string> {
  const entries = Object.entries(services).map(([name, { script, containerPort, compose }]) => [
    name,
    {
      image,
      command: ["sh", "-c", script.split("$").join("$$")],
      ports: containerPort ? [`127.0.0.1:\${WEB_PORT:-${containerPort}}:${containerPort}`] : [],
      ...compose,
      environment: { TESTENV_SLOT: null, ...compose?.environment },
    },
  ]);
  const networks = Object.values(services).flatMap(({ compose }) => compose?.networks ?? []);
  const model = { services: Object.fromEntries(entries), networks: Object.fromEntries(networks.map((it) => [it, {}])) };
  return { "compose.yaml": JSON.stringify(model, null, 2) };
}
