import { type LikelySecret, type Setting } from "../secrets/likely.js";
import type { Redactor } from "../secrets/redactor.js";
/** Finds the secrets that nobody declared in what a run's stack and commands are given, and has them redacted. */
export declare class SecretFinder {
    private readonly redactor;
    private readonly env;
    /** By value. Without those that only the inherited environment holds. */
    readonly found: Map<string, LikelySecret>;
    readonly inherited: LikelySecret[];
    /** How to read each file and folder, and how it was when it was last read. */
    private readonly watched;
    private readonly fromFiles;
    private readonly names;
    constructor(redactor: Redactor, env: Record<string, string>, repo: string);
    add(secrets: LikelySecret[]): void;
    inSettings(settings: readonly Setting[]): void;
    /** In the model that Compose resolved. */
    inModel(model: unknown): void;
    /** In its env files and compose files, and those that it gains. */
    inFolder(folder: string): void;
    inEnvFile(path: string): void;
    inComposeFile(path: string): void;
    /** Reads again what has changed: a step may write `.env`. */
    refresh(): void;
    private variables;
    private inCompose;
    private watch;
    private look;
}
