import type { RunContext } from "../stack/context.js";
/** Two bytes of a salted hash of each secret that is set: enough to notice another value, too little to find it. */
export declare function secretMarks({ loaded, place, environment }: RunContext): Record<string, string>;
/** A process can only redact what it knows, so one that lacks a secret of the launch may not read the stack's output. */
export declare function requireLaunchSecrets(context: RunContext): void;
