import type { PlatformContext, RunContext, RunInfo } from "../context.js";
import type { SecretFinder } from "../host/secret-finder.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { type Scope } from "../manifest/template.js";
import type { RunPaths } from "../ownership/record.js";
import type { LikelySecret } from "../secrets/likely.js";
/** What a kept stack was given that a later process could not find again, since files get edited. */
interface KeptSecrets {
    declared: Record<string, string>;
    found: LikelySecret[];
    /** Tokens and cookies of earlier tests, which the services may have logged. The newest are last. */
    hidden?: [value: string, name: string][];
}
type Folders = Pick<RunPaths, "src" | "workdir" | "origin">;
/** The declared secrets that have a value: from the environment, or else from the stack's `.env`. */
export declare function secretValues(loaded: LoadedManifest, env: NodeJS.ProcessEnv, place?: Folders, scope?: Scope): Map<string, string>;
/** Has the finder follow the files that the stack and its commands read. */
export declare function findSecrets(finder: SecretFinder, loaded: LoadedManifest, place: Folders, scope: Scope): void;
/**
 * Call it after the stack is given settings or tests: each value that it has had stays in its logs. A declared secret from
 * the environment is never written: whoever takes the stack up must have it too.
 */
export declare function keepSecrets(context: RunContext, env: NodeJS.ProcessEnv): void;
/** Returns a function that keeps one token at once, by appending. `keepSecrets` later moves it to the others. */
export declare function tokenKeeper(context: RunContext, env: NodeJS.ProcessEnv): (value: string, name: string) => void;
export declare function keptSecrets(scratch: string): KeptSecrets;
/** Returns a function that gives the redactor what other commands have kept since it was last called. */
export declare function followKeptSecrets({ place: { scratch }, redactor, secrets }: RunInfo): () => void;
/** The declared secrets that the launch took from a file which has another value now. */
export declare function editedSecrets({ loaded, place, scope }: RunContext, env: NodeJS.ProcessEnv): string[];
/** Two bytes of a salted hash of each secret that is set: enough to notice another value, too little to find it. */
export declare function secretMarks({ loaded, place, environment }: PlatformContext): Record<string, string>;
/** A process can only redact what it knows, so one that lacks a secret of the launch may not read the stack's output. */
export declare function requireLaunchSecrets(context: PlatformContext): void;
export declare function knowsLaunchSecrets(context: PlatformContext): boolean;
export {};
