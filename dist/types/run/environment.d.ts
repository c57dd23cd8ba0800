import type { DeclaredSecret } from "../manifest/secrets.js";
/** What children inherit. A token that the manifest declares as a secret was passed on purpose, and stays. */
export declare function inheritedEnvironment(env: NodeJS.ProcessEnv, secrets: DeclaredSecret[]): Record<string, string>;
