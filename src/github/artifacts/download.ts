import { createHash } from "node:crypto";
import { text } from "node:stream/consumers";
import { RESULT_FILE } from "../../gate/pipeline/result-files.js";
import { MAX_RESULT_BYTES, parseRunResult } from "../../result/read.js";
import type { RunResult } from "../../result/schema.js";
import { type Answer, answerOf, type GitHubApi } from "../api.js";

export type Artifact = Answer<"GET /repos/{owner}/{repo}/actions/artifacts/{artifact_id}">;

const MAX_ARCHIVE_BYTES = 32 * 2 ** 20;

/** The result in an artifact. Nothing in it is trusted, and nothing of it reaches the disk. */
export async function downloadResult(api: GitHubApi, artifact: Artifact): Promise<RunResult> {
  const archive = await download(api, artifact);
  const digest = `sha256:${createHash("sha256").update(archive).digest("hex")}`;
  if (artifact.digest && artifact.digest !== digest) throw new Error("its digest is not the one that GitHub recorded");
  return parseRunResult(await unzip(archive), RESULT_FILE);
}

export function newestFirst(a: Artifact, b: Artifact): number {
  return Date.parse(b.created_at ?? "") - Date.parse(a.created_at ?? "") || b.id - a.id;
}

async function download(api: GitHubApi, artifact: Artifact): Promise<Buffer> {
  if (artifact.expired) throw new Error("it has expired");
  if (artifact.size_in_bytes > MAX_ARCHIVE_BYTES) throw overLimit("it", MAX_ARCHIVE_BYTES);
  const { data } = await api
    .request("GET /repos/{owner}/{repo}/actions/artifacts/{artifact_id}/{archive_format}", {
      artifact_id: artifact.id,
      archive_format: "zip",
      request: { parseSuccessResponseBody: false },
    })
    .catch((error) => Promise.reject(answerOf(error).status === 410 ? new Error("it has expired") : error));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of data as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_ARCHIVE_BYTES) throw overLimit("it", MAX_ARCHIVE_BYTES);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function unzip(archive: Buffer): Promise<string> {
  const { default: yauzl } = await import("yauzl");
  const zip = await yauzl.fromBufferPromise(archive);
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName !== RESULT_FILE) continue;
    if (entry.uncompressedSize > MAX_RESULT_BYTES) throw overLimit(`its ${RESULT_FILE}`, MAX_RESULT_BYTES);
    // The stream fails as soon as it passes the size that the entry declares.
    return text(await zip.openReadStreamPromise(entry));
  }
  throw new Error(`it holds no ${RESULT_FILE}`);
}

function overLimit(what: string, bytes: number): Error {
  return new Error(`${what} is over the limit of ${bytes / 2 ** 20} MiB`);
}
