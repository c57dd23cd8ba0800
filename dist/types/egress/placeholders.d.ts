import type { RunContext } from "../context.js";
import type { Draft } from "../isolation/rule.js";
import type { Credential } from "./sidecar/protocol.js";
export interface NamedCredential extends Credential {
    name: string;
}
/** A credential whose secret is not set under this profile is left out. */
export declare function credentialsOf(context: RunContext & {
    credentials?: NamedCredential[];
}): NamedCredential[];
/** The context in which Compose runs: its environment and `{secret.NAME}` give placeholders. */
export declare function withPlaceholders(context: RunContext): RunContext;
/** A short secret such as `postgres` cannot be told from other text, so only a value that is all of it counts. */
export declare function conceal(text: string, credentials: Credential[]): string;
/** Catches a secret that came by another way than its variable, such as an env file. */
export declare function concealInModel(draft: Draft, credentials: NamedCredential[]): void;
