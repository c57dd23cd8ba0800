import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type LikelySecret, likelySecrets, type Setting, wholeSecret } from "../secrets/likely.js";
import type { Redactor } from "../secrets/redactor.js";
import { type ComposeInputs, composeInputs, readComposeFile } from "./compose-inputs.js";
import { parseEnvFile, readText } from "./env-file.js";
import { stampOf } from "./files.js";

const ENV_FILE = /^\.env(rc|[.-].+)?$|\.env$/;
const EXAMPLE = /example|sample|template|\.dist$/;
const COMPOSE_FILE = /^(docker-)?compose([.-].+)?\.ya?ml$/;

/** Finds the secrets that nobody declared in what a run's stack and commands are given, and has them redacted. */
export class SecretFinder {
  /** By value. Without those that only the inherited environment holds. */
  readonly found = new Map<string, LikelySecret>();
  readonly inherited: LikelySecret[];
  /** How to read each file and folder, and how it was when it was last read. */
  private readonly watched = new Map<string, { read: () => void; stamp?: string }>();
  private readonly fromFiles: Record<string, string> = {};
  private readonly names: string[];

  constructor(
    private readonly redactor: Redactor,
    private readonly env: Record<string, string>,
    repo: string,
  ) {
    this.names = [repo];
    this.inherited = likelySecrets(Object.entries(env), this.names);
    for (const secret of this.inherited) redactor.suspect(secret);
  }

  add(secrets: LikelySecret[]): void {
    for (const secret of secrets) {
      if (this.found.has(secret.value)) continue;
      this.found.set(secret.value, secret);
      this.redactor.suspect(secret);
    }
  }

  inSettings(settings: readonly Setting[]): void {
    this.add(likelySecrets(settings, this.names));
  }

  /** In the model that Compose resolved. */
  inModel(model: unknown): void {
    this.inCompose(composeInputs(model, "/", this.variables()));
  }

  /** In its env files and compose files, and those that it gains. */
  inFolder(folder: string): void {
    this.watch(folder, () => {
      const names = readdirSync(folder);
      for (const name of names) if (ENV_FILE.test(name) && !EXAMPLE.test(name)) this.inEnvFile(join(folder, name));
      for (const name of names) if (COMPOSE_FILE.test(name)) this.inComposeFile(join(folder, name));
    });
  }

  inEnvFile(path: string): void {
    this.watch(path, () => {
      const { values, readings } = parseEnvFile(readText(path), this.env);
      for (const [name, value] of Object.entries(values)) this.fromFiles[name] ??= value;
      this.inSettings(readings);
    });
  }

  inComposeFile(path: string): void {
    this.watch(path, () => this.inCompose(readComposeFile(path, this.variables())));
  }

  /** Reads again what has changed: a step may write `.env`. */
  refresh(): void {
    for (const path of this.watched.keys()) this.look(path);
  }

  private variables(): Record<string, string> {
    return { ...this.fromFiles, ...this.env };
  }

  private inCompose({ services, settings, envFiles, secretFiles, secrets, composeFiles }: ComposeInputs): void {
    this.names.push(...services);
    this.inSettings(settings);
    for (const path of envFiles) this.inEnvFile(path);
    for (const [name, path] of secretFiles) this.watch(path, () => this.add(wholeSecret(name, readText(path))));
    for (const [name, value] of secrets) this.add(wholeSecret(name, value));
    for (const path of composeFiles) this.inComposeFile(path);
  }

  private watch(path: string, read: () => void): void {
    if (this.watched.has(path)) return;
    this.watched.set(path, { read });
    this.look(path);
  }

  private look(path: string): void {
    const entry = this.watched.get(path);
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      const stamp = stats && stampOf(stats);
      if (entry === undefined || stamp === entry.stamp) return;
      entry.stamp = stamp;
      if (stats) entry.read();
    } catch (error) {
      // What is closed to us is closed to the run's commands too.
      if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    }
  }
}
