import { maybe, text } from "../../manifest/schema/scalars.js";
import type { ProviderDeclaration } from "../declaration.js";

export const provisioner = {
  name: "provisioner",
  schema: maybe("A command that starts the stack, run as written.", text),
  platform: "docker",
  platformOptional: true,
  capabilities: { containers: true, egress: false, hardening: false },
  // Steps alone are a provisioner. Beside another provider they only prepare.
  impliedBy: "steps",
  tearsItselfDown: true,
  unlabelled: true,
  // So that a bare `docker compose` means the run's own stack.
  environment: ({ project, namedPorts }) => ({
    ...Object.fromEntries([...namedPorts].map(([key, port]) => [`${key.toUpperCase()}_PORT`, String(port)])),
    COMPOSE_PROJECT_NAME: project,
  }),
} as const satisfies ProviderDeclaration;
