import { createHash } from "node:crypto";

/** The runner's token, which names the workflow run, and the ref whose cache it may write to. */
export function runtimeToken(run, ref) {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  return `${part({ alg: "none" })}.${part({ scp: `Actions.Results:${run.id}:job`, ref })}.unsigned`;
}

/** The Twirp service that @actions/artifact talks to, and the blob store behind it. */
export function artifactService(github) {
  const uploads = [];
  const twirp = {
    ListArtifacts: (run) => {
      const listed = ({ id, name, size_in_bytes }) => ({ database_id: `${id}`, name, size: `${size_in_bytes}` });
      return { json: { artifacts: github.artifactsOf(run).map(listed) } };
    },
    CreateArtifact: (run, { name, expires_at }) => {
      if (uploads.some((upload) => upload.run.id === run.id && upload.name === name)) {
        github.conflicts++;
        return { status: 409, json: { msg: "an artifact with this name already exists on the workflow run" } };
      }
      const url = `${github.resultsUrl}/account/container/${uploads.length}?sig=signed`;
      uploads.push({ run, name, expires_at, blocks: new Map() });
      return { json: { ok: true, signed_upload_url: url } };
    },
    FinalizeArtifact: (run, { name, hash }) => {
      const { zip, expires_at } = uploads.find((upload) => upload.run.id === run.id && upload.name === name);
      const ok = hash === `sha256:${createHash("sha256").update(zip).digest("hex")}`;
      return { json: { ok, artifact_id: `${github.addArtifact(run, name, zip, { expires_at }).id}` } };
    },
  };

  return ({ method, path, query, headers, bytes }) => {
    const last = path.split("/").at(-1);
    if (method === "POST") {
      const body = JSON.parse(bytes);
      const run = github.runs.find(({ id }) => id === +body.workflow_run_backend_id);
      return github.intercept({ method: "TWIRP", path }) ?? twirp[last](run, body);
    }
    if (method === "PUT") return putBlob(uploads[last], query, bytes);
    if (headers.authorization) return { status: 400, bytes: "a signed address takes no other credentials" };
    const artifact = github.artifacts.find(({ id }) => `${id}.zip` === last);
    github.downloads.push(artifact);
    return { headers: { "content-type": "application/zip" }, bytes: artifact.zip };
  };
}

function putBlob(upload, { comp, blockid }, bytes) {
  if (comp === "block") upload.blocks.set(blockid, bytes);
  else upload.zip = Buffer.concat([...`${bytes}`.matchAll(/<Latest>(.*?)</g)].map(([, id]) => upload.blocks.get(id)));
  return { status: 201 };
}
