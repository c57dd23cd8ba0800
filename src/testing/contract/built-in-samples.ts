import { SLOT_LABEL } from "../../isolation/labels.js";
import type { SampleStack, WrittenSample } from "./sample.js";

/** The `sample` of a harness that gives none, by its provider's name. */
export const BUILT_IN_SAMPLES = new Map<string, (stack: SampleStack) => WrittenSample>([
  ["compose", (stack) => ({ settings: { files: "compose.yaml", share: stack.share }, files: composeFile(stack) })],
  ["provisioner", (stack) => ({ settings: "WEB_PORT={web_port} docker compose up -d", files: composeFile(stack) })],
  ["processes", (stack) => ({ settings: processesOf(stack) })],
  ["kubernetes", podsOf],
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

/** Bare pods, since a Deployment would start a service again that the suite has ended. */
function podsOf({ services, image }: SampleStack): WrittenSample {
  const env = [{ name: "TESTENV_SLOT", valueFrom: { fieldRef: { fieldPath: `metadata.labels['${SLOT_LABEL}']` } } }];
  const objects = Object.entries(services).flatMap(([name, { script, containerPort }]) => {
    const labels = { app: name };
    const containers = [{ name, image, command: ["sh", "-c", script.split("$").join("$$")], env }];
    const pod = {
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name, labels },
      spec: { restartPolicy: "Never", containers },
    };
    const spec = { selector: labels, ports: [{ port: containerPort }] };
    return containerPort ? [pod, { apiVersion: "v1", kind: "Service", metadata: { name }, spec }] : [pod];
  });
  return {
    settings: { manifests: "app.yaml" },
    files: { "app.yaml": objects.map((it) => JSON.stringify(it)).join("\n---\n") },
  };
}
