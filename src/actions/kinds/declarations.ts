import { isMap } from "../../manifest/field.js";
import { command } from "./command/declaration.js";
import { http } from "./http/declaration.js";
import type { CallKind } from "./kind.js";
import { mcp } from "./mcp/declaration.js";
import { ws } from "./ws/declaration.js";

const DECLARED = [command, http, ws, mcp] as const;

/** Each kind with its exact type, from which the manifest's types are derived. */
export type DeclaredKind = (typeof DECLARED)[number];

export const CALL_KINDS: readonly (CallKind & Pick<DeclaredKind, "key" | "schema">)[] = DECLARED;

export const ENDING_KEYS = CALL_KINDS.flatMap(({ endingKey }) => endingKey ?? []);

/** Undefined for a sequence, and for what is malformed. */
export function findKind(invoke: unknown): (typeof CALL_KINDS)[number] | undefined {
  return isMap(invoke) ? CALL_KINDS.find(({ key }) => invoke[key] !== undefined) : undefined;
}

export function kindOf(invoke: object): (typeof CALL_KINDS)[number] {
  const kind = findKind(invoke);
  if (!kind) throw new Error(`a call needs one of the keys ${CALL_KINDS.map(({ key }) => key).join(", ")}`);
  return kind;
}

/** The kinds that take this key of `expect`, if `kind` does not. */
export function othersExpecting(key: string, kind: CallKind): CallKind[] {
  return Object.hasOwn(kind.expects, key) ? [] : CALL_KINDS.filter(({ expects }) => Object.hasOwn(expects, key));
}

export function describeCall(invoke: object): string {
  return kindOf(invoke).describe(invoke);
}

/** The TARGET that a call addresses, as written. */
export function targetOf(invoke: object): string | undefined {
  const { targetKey } = kindOf(invoke);
  return targetKey && (invoke as Record<string, string | undefined>)[targetKey];
}
