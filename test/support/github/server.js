import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { artifactService } from "./artifact-service.js";
import { cacheService } from "./cache-service.js";
import { restApi } from "./rest.js";

export const REPOSITORY = { id: 100, full_name: "acme/shop", default_branch: "main" };
export const FORK = { id: 200, full_name: "outsider/shop" };
export const TOKEN = "ghs_standInToken0123456789";

/**
 * A stand-in for GitHub's REST API, artifact service and cache, on loopback. It knows the commits of the repository `origin`.
 * Set `intercept` to answer a REST request in its place.
 */
export async function startGitHub({ origin, cleanup = onTestFinished } = {}) {
  const github = new GitHub(origin);
  // Blobs are on another origin, as they are on GitHub, so that a client that passes its token on is caught.
  const [artifacts, cache] = [artifactService(github), cacheService(github)];
  const [api, results] = await Promise.all([
    listen(restApi(github), cleanup),
    listen((request) => (/cache/i.test(request.path) ? cache : artifacts)(request), cleanup),
  ]);
  return Object.assign(github, { apiUrl: api, resultsUrl: results });
}

class GitHub {
  runs = [];
  artifacts = [];
  comments = [];
  /** The REST requests and their answers: `{method, path, query, body, answer}`. */
  requests = [];
  /** The artifacts whose bytes were fetched. */
  downloads = [];
  conflicts = 0;
  caches = [];
  cacheTrouble = () => undefined;
  intercept = () => undefined;
  #clock = Date.parse("2025-01-01T00:00:00Z");

  constructor(origin) {
    this.origin = origin;
  }

  addRun(fields) {
    const defaults = {
      event: "push",
      head_branch: "main",
      run_attempt: 1,
      workflow_id: 1,
      head_repository: REPOSITORY,
    };
    const run = { id: 1000 + this.runs.length, repository: REPOSITORY, ...defaults, ...fields };
    this.runs.push(run);
    return run;
  }

  addArtifact(run, name, zip, fields = {}) {
    this.#clock += 1000;
    const artifact = {
      // Ids are not in the order of time, and the lists are in the order of ids.
      id: 1 + (((this.artifacts.length + 1) * 7919) % 10007),
      name,
      size_in_bytes: zip.length,
      expired: false,
      created_at: new Date(this.#clock).toISOString(),
      digest: `sha256:${createHash("sha256").update(zip).digest("hex")}`,
      workflow_run: {
        id: run.id,
        repository_id: run.repository.id,
        head_repository_id: run.head_repository.id,
        head_branch: run.head_branch,
        head_sha: run.head_sha,
      },
      ...fields,
    };
    Object.defineProperty(artifact, "zip", { value: zip });
    this.artifacts.push(artifact);
    return artifact;
  }

  artifactsOf(run, prefix = "") {
    return this.artifacts.filter(({ workflow_run, name }) => workflow_run.id === run.id && name.startsWith(prefix));
  }
}

async function listen(handle, cleanup) {
  const server = createServer(async (request, response) => {
    const { pathname: path, searchParams } = new URL(request.url, "http://stand-in");
    const { method, headers } = request;
    const asked = { method, path, headers, query: Object.fromEntries(searchParams), bytes: await buffer(request) };
    const { status = 200, headers: given, json, bytes } = await handle(asked);
    response.writeHead(status, { ...(json && { "content-type": "application/json" }), ...given });
    response.end(json ? JSON.stringify(json) : bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanup(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
