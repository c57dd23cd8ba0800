import { randomBytes } from "node:crypto";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import type { ArtifactClient } from "@actions/artifact";
import { messageOf } from "../../errors.js";
import { RESULT_FILE } from "../../gate/pipeline/result-files.js";
import type { RunResult } from "../../result/schema.js";

/** One such name makes the client refuse the whole upload. */
const UNPORTABLE = /["*:<>?|\r\n]/;

/** Uploads artifacts. Where that cannot work it adds to `warnings`, and the step goes on. */
export class Uploader {
  readonly warnings = new Set<string>();
  private readonly client: Promise<ArtifactClient> | undefined;

  /** Make it before the run: the client is slow to load. */
  constructor(private readonly retentionDays: number | undefined) {
    if (!process.env.ACTIONS_RUNTIME_TOKEN || !process.env.ACTIONS_RESULTS_URL) return;
    this.client = import("@actions/artifact").then((module) => module.default);
  }

  /** All that a run kept. Resolves to the artifact's id. */
  folder(name: string, folder: string): Promise<number | undefined> {
    return this.attempt(async (client) => {
      const entries = await readdir(folder, { recursive: true, withFileTypes: true });
      // The client would follow a link out of the folder, to bytes that were never redacted.
      const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
      const portable = files.filter((file) => {
        const inner = relative(folder, file);
        if (UNPORTABLE.test(inner)) this.warnings.add(`${inner} was not uploaded: GitHub does not allow its name`);
        return !UNPORTABLE.test(inner);
      });
      return this.send(client, withSuffix(name), portable, folder);
    });
  }

  /** A result by itself, so that reading it takes no evidence along. It is named `name` unless the run has one. */
  result(name: string, result: RunResult): Promise<number | undefined> {
    return this.attempt(async (client) => {
      const folder = await mkdtemp(join(process.env.RUNNER_TEMP || tmpdir(), "testenv-upload-"));
      const files = [join(folder, RESULT_FILE)] as const;
      try {
        await writeFile(files[0], JSON.stringify(result));
        const taken = (await client.listArtifacts()).artifacts.some((artifact) => artifact.name === name);
        return await this.send(client, taken ? withSuffix(name) : name, files, folder).catch((error) => {
          // Another job took the name meanwhile, or an upload that broke off still holds it.
          if (messageOf(error).includes("(409)")) return this.send(client, withSuffix(name), files, folder);
          throw error;
        });
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    });
  }

  private async send(
    client: ArtifactClient,
    name: string,
    files: readonly string[],
    root: string,
  ): Promise<number | undefined> {
    return (await client.uploadArtifact(name, [...files], root, { retentionDays: this.retentionDays })).id;
  }

  private async attempt(upload: (client: ArtifactClient) => Promise<number | undefined>): Promise<number | undefined> {
    try {
      if (!this.client) throw new Error("this runner has no artifact service");
      return await upload(await this.client);
    } catch (error) {
      this.warnings.add(`the results were not uploaded: ${messageOf(error)}`);
      return undefined;
    }
  }
}

function withSuffix(name: string): string {
  return `${name}-${randomBytes(4).toString("hex")}`;
}
