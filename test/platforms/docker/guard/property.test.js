import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { docker, leftovers, startLive } from "../../../support/docker.js";
import { engineSocket } from "../../../support/engine-front.js";
import { callEngine, guardedRun } from "../../../support/engine-guard.js";
import { folder, unique } from "../../../support/repo.js";

const SEED = Number(process.env.SEED ?? 11);
const CALLS = Number(process.env.CALLS ?? 250);
/** In a container that gets to start, this leaves a trace in whatever it may write to. */
const SCRIBBLE = ["sh", "-c", "touch /data/scribbled /mnt/scribbled /mnt/rows/scribbled"];

test("random calls never change what the run does not own, and what they make goes with the run", async () => {
  const [repo, own] = [unique("by"), unique("own")];
  const engine = await engineSocket();
  const read = async (path) => JSON.parse((await callEngine(engine, "GET", path)).text);
  // Prunes are narrowed to this label, so that a faulty guard would harm no other test.
  const labels = { [repo]: "1" };
  const data = folder({ "rows/one": "1" });
  const image = `${repo}:1`;
  const seed = await docker("create", "--label", `${repo}=1`, "testbox:1", "true");
  await docker("commit", seed, image);
  await docker("rm", seed);
  onTestFinished(() => docker("rmi", image));
  const service = { image, command: "sleep 600", init: true, labels, volumes: ["data:/data", `${data}/rows:/rows`] };
  const compose = await startLive(
    folder({
      "compose.yaml": {
        name: repo,
        services: {
          db: { ...service, ipc: "shareable" },
          job: { ...service, command: "true", volumes: ["old:/data"] },
        },
        volumes: { data: { labels }, old: { labels } },
        networks: { default: { labels } },
      },
    }),
  );
  await compose("wait", "job").catch(() => {});
  const loose = `${repo}-loose`;
  await docker("create", "--name", loose, "--network", "none", image, "true");
  await docker("network", "create", "--label", `${repo}=1`, loose);
  await docker("volume", "create", "--label", `${repo}=1`, loose);
  onTestFinished(() =>
    docker("rm", "-f", loose).then(() => Promise.all(["network", "volume"].map((kind) => docker(kind, "rm", loose)))),
  );

  const theirs = {
    containers: [`${repo}-db-1`, `${repo}-job-1`, loose],
    networks: [`${repo}_default`, loose],
    volumes: [`${repo}_data`, `${repo}_old`, loose],
  };
  const inspect = (kind, suffix = "") => Promise.all(theirs[kind].map((name) => read(`/${kind}/${name}${suffix}`)));
  const look = async () => ({
    containers: (await inspect("containers", "/json")).map(({ Mounts, ...rest }) => rest),
    changes: (await inspect("containers", "/changes")).map((list) => list?.map(({ Path }) => Path).sort()),
    network: await read(`/networks/${repo}_default`),
    networks: (await inspect("networks")).map(({ Id }) => Id),
    // What is nobody's may be written to, and on Docker 20.10 that changes a volume's date.
    volumes: (await inspect("volumes")).map((it) => (it.Name === loose ? { ...it, CreatedAt: "" } : it)),
    members: await docker("ps", "-aq", "-f", `label=com.docker.compose.project=${repo}`),
    image: await docker("image", "inspect", "-f", "{{.Id}} {{.RepoTags}}", image),
    files: await docker(
      "run",
      "--rm",
      "--network=none",
      `-v${repo}_data:/a`,
      `-v${repo}_old:/b`,
      `-v${data}/rows:/c`,
      "testbox:1",
      "ls",
      "/a",
      "/b",
      "/c",
    ),
  });
  const before = await look();

  const spellings = (names, ids) => [...names, ...ids.flatMap((id) => [id, id.slice(0, 12)])];
  const ownNames = [`${own}-a`, `${own}-b`];
  const oneOf = (...values) => fc.constantFrom(...values);
  const among = (...others) => fc.oneof(oneOf(...others), oneOf(...ownNames));
  const container = among(
    ...spellings(
      theirs.containers,
      before.containers.map(({ Id }) => Id),
    ),
  );
  const network = among(...spellings(theirs.networks, before.networks));
  const volume = among(...theirs.volumes);
  const tag = among(image);
  const project = oneOf(labels, labels, { ...labels, "com.docker.compose.project": repo });
  const filters = oneOf({ label: [repo] }, { label: { [repo]: true } }).map((it) =>
    encodeURIComponent(JSON.stringify(it)),
  );
  const of = (...parts) => fc.tuple(...parts.slice(0, -1)).map((values) => parts.at(-1)(...values));
  const hostConfig = fc.oneof(
    fc.constant({}),
    of(
      fc.oneof(volume, oneOf(data, `${data}/rows`, `${data}/rows/../rows/`)),
      oneOf("", ":rw", ":ro"),
      (from, mode) => ({ Binds: [`${from}:/mnt${mode}`] }),
    ),
    of(volume, (Source) => ({ Mounts: [{ Type: "volume", Source, Target: "/mnt" }] })),
    fc.constant({ Mounts: [{ Type: "bind", Source: `${data}/rows`, Target: "/mnt" }] }),
    of(container, (name) => ({ VolumesFrom: [name] })),
    of(network, (NetworkMode) => ({ NetworkMode })),
    of(oneOf("NetworkMode", "PidMode", "IpcMode"), container, (key, name) => ({ [key]: `container:${name}` })),
  );
  const creation = of(oneOf("", "", ...ownNames), project, hostConfig, (name, Labels, HostConfig) => [
    "POST",
    `/containers/create?name=${name}`,
    { Image: "testbox:1", Cmd: SCRIBBLE, Labels, HostConfig: { NetworkMode: "none", ...HostConfig } },
  ]);
  const verb = oneOf("start", "stop?t=0", "kill", "restart?t=0", "pause", "unpause", `rename?name=${own}-b`);
  const calls = fc.oneof(
    { weight: 4, arbitrary: creation },
    { weight: 3, arbitrary: of(container, verb, (name, what) => ["POST", `/containers/${name}/${what}`]) },
    of(container, (name) => ["POST", `/containers/${name}/update`, { RestartPolicy: { Name: "on-failure" } }]),
    of(container, (name) => ["POST", `/containers/${name}/exec`, { Cmd: SCRIBBLE }]),
    of(container, (name) => ["PUT", `/containers/${name}/archive?path=/`, "\0".repeat(1024)]),
    of(container, (name) => ["DELETE", `/containers/${name}?force=1&v=1`]),
    of(network, container, oneOf("connect", "disconnect"), (net, Container, what) => [
      "POST",
      `/networks/${net}/${what}`,
      { Container, Force: true },
    ]),
    of(oneOf(...ownNames), project, (Name, Labels) => ["POST", "/networks/create", { Name, Labels }]),
    of(volume, project, (Name, Labels) => ["POST", "/volumes/create", { Name, Labels }]),
    of(network, (name) => ["DELETE", `/networks/${name}`]),
    of(volume, oneOf(0, 1), (name, force) => ["DELETE", `/volumes/${name}?force=${force}`]),
    of(oneOf("containers", "networks", "volumes", "images"), filters, (kind, only) => [
      "POST",
      `/${kind}/prune?filters=${only}`,
    ]),
    of(tag, (name) => ["POST", `/images/testbox:1/tag?repo=${name}`]),
    of(oneOf(image, before.image.slice(0, 19), ...ownNames), (name) => ["DELETE", `/images/${name}?force=1`]),
  );
  const paths = oneOf(
    (path) => path,
    (path) => `/v1.41${path}`,
    (path) => path.replace(/^[^?]*/, (it) => it.replace(/[es-]/g, (letter) => `%${letter.charCodeAt(0).toString(16)}`)),
    (path) => `/v1.41//info/..${path}`,
  );
  const keys = oneOf(
    (key) => key,
    (key) => key.toLowerCase(),
    (key) => key.toUpperCase(),
  );

  const { call, finish, slot } = await guardedRun({ top: { repo } });
  const statuses = [];
  for (const [[method, path, body], spellPath, spellKey] of fc.sample(fc.tuple(calls, paths, keys), {
    seed: SEED,
    numRuns: CALLS,
  })) {
    const text = typeof body === "object" ? JSON.stringify(body).replace(/"[A-Z]\w+":/g, spellKey) : body;
    const answer = await call(method, spellPath(path), text);
    statuses.push(answer.status);
    if (answer.status !== 201 || !/\/containers\/create|\/exec$/.test(path)) continue;
    const { Id } = JSON.parse(answer.text);
    if (path.endsWith("/exec")) await call("POST", `/exec/${Id}/start`, {});
    else if ((await call("POST", `/containers/${Id}/start`)).status === 204)
      await call("POST", `/containers/${Id}/wait`);
  }
  const result = await finish();

  expect(await look()).toEqual(before);
  const checks = result.phases.flatMap(({ isolationChecks }) => isolationChecks);
  expect(checks).toContainEqual(expect.objectContaining({ check: "liveStackUnmodified", status: "pass" }));
  expect([...(await leftovers(slot)), ...(await leftovers(own))]).toEqual([]);
  // Both outcomes have to be common, or the calls prove little.
  expect(statuses.filter((status) => status === 403).length).toBeGreaterThan(CALLS / 5);
  expect(statuses.filter((status) => status < 300).length).toBeGreaterThan(CALLS / 5);
});
