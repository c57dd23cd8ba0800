import { createHash } from "node:crypto";
import { join } from "node:path";
import type { RunContext } from "../context.js";
import { readSmallFile } from "../host/files.js";
import type { ComposeService } from "../isolation/model.js";
import { escaped } from "../isolation/model.js";
import type { Draft } from "../isolation/rule.js";
import { SHORTEST_STRONG } from "../secrets/redactor.js";
import type { Credential } from "./sidecar/protocol.js";

const MAX_SEARCHED_BYTES = 1024 * 1024;

export interface NamedCredential extends Credential {
  name: string;
}

/** A credential whose secret is not set under this profile is left out. */
export function credentialsOf(context: RunContext & { credentials?: NamedCredential[] }): NamedCredential[] {
  if (context.credentials) return context.credentials;
  const env = context.environment();
  return (context.loaded.manifest.phases.launch?.egress?.credentials ?? []).flatMap(({ secret: name, hosts, tls }) => {
    const secret = env[name];
    if (!secret) return [];
    // Derived from the slot, so that whoever attaches to a kept stack arrives at the same one.
    const digest = createHash("sha256").update(`${context.place.slot} ${name}`).digest("hex");
    const placeholder = `testenv-placeholder-${digest.slice(0, 16)}`;
    return [{ name, secret, placeholder, tls: tls ?? false, hosts }];
  });
}

/** The context in which Compose runs: its environment and `{secret.NAME}` give placeholders. */
export function withPlaceholders(context: RunContext): RunContext {
  const credentials = credentialsOf(context);
  if (credentials.length === 0) return context;
  const placeholders = new Map(credentials.map(({ name, placeholder }) => [name, placeholder]));
  const { scope } = context;
  // Not a copy: the context's signal changes in teardown.
  return Object.assign(Object.create(context), {
    credentials,
    environment: () => ({ ...context.environment(), ...Object.fromEntries(placeholders) }),
    scope: { ...scope, secret: (name: string) => placeholders.get(name) ?? scope.secret(name) },
  });
}

/** A short secret such as `postgres` cannot be told from other text, so only a value that is all of it counts. */
export function conceal(text: string, credentials: Credential[]): string {
  return [...credentials]
    .sort((a, b) => b.secret.length - a.secret.length)
    .reduce(
      (rest, { secret, placeholder }) =>
        secret.length >= SHORTEST_STRONG || rest === secret ? rest.replaceAll(secret, placeholder) : rest,
      text,
    );
}

/** Catches a secret that came by another way than its variable, such as an env file. */
export function concealInModel(draft: Draft, credentials: NamedCredential[]): void {
  const strong = credentials.filter(({ secret }) => secret.length >= SHORTEST_STRONG);
  const asInModel = strong.map((credential) => ({ ...credential, secret: escaped(credential.secret) }));
  const revive = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? conceal(value, asInModel) : value;
  Object.assign(draft.model, JSON.parse(JSON.stringify(draft.model), revive));
  for (const [service, settings] of draft.services) {
    const { environment = {} } = settings;
    for (const { name, placeholder } of credentials) if (environment[name]) environment[name] = placeholder;
    for (const file of filesOf(settings, draft)) {
      const held = strong.find(({ secret }) => readSmallFile(file, MAX_SEARCHED_BYTES)?.includes(secret));
      if (held === undefined) continue;
      draft.refusals.push({
        rule: "credential",
        service,
        message: `service "${service}" would read the real ${held.name} from ${file}`,
        help: `take it out of that file: pass \${${held.name}} under environment, or as a secret with \`environment: ${held.name}\``,
        at: ["phases", "launch", "egress", "credentials"],
      });
    }
  }
}

function filesOf({ volumes = [], secrets = [], configs = [] }: ComposeService, { model, binds }: Draft): string[] {
  const bound = volumes.flatMap(({ type, source }) => (type === "bind" && source ? [source] : []));
  const originals = bound.map(
    (path) => binds.find((bind) => bind.path === path && bind.mode === "copy")?.source ?? path,
  );
  return [
    ...originals.flatMap((path) => [path, join(path, ".env")]),
    ...secrets.flatMap(({ source }) => model.secrets?.[source]?.file ?? []),
    ...configs.flatMap(({ source }) => model.configs?.[source]?.file ?? []),
  ];
}
