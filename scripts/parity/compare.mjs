// Starts one stack by `docker compose up` and by testenv, and lists what differs.
import { generateKeyPairSync, randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { commitAll, docker, testenv, withFolder, write } from "../checks/support.mjs";

export const REGISTRY = "127.0.0.1:5000";

/** What a container sees. A stack puts the files that matter under /seen. */
const PROBE = [
  "id; pwd; ulimit -a; env | grep -v ^HOSTNAME= | sort; grep -E '^(Cap|NoNew)' /proc/self/status; ls /sys/class/net",
  "find /seen /run/secrets -type f 2>/dev/null | sort | while read f; do stat -c '%n %u %g %a' $f; cat $f; done",
].join("; ");

/** Compose's and testenv's own books, and the two labels that keep live agents away. */
const BOOKKEEPING = /Labels\.(com\.docker\.compose\.|dev\.testenv\.|traefik\.enable|com\.centurylinklabs\.)/;

/** The differences, a line each. */
export function differences({ compose, files, env: own, only = [], pulls = [], purposely = [] }) {
  return withFolder(async (folder) => {
    const project = `parity${randomBytes(4).toString("hex")}`;
    const env = { ...own, ...machine(folder) };
    await writeRepo(folder, project, { compose, files, only });
    const images = pulls.map((name) => `${REGISTRY}/${name}:1`);
    const forget = () => images.length > 0 && docker(".", ["rmi", ...images]);
    for (const image of images) {
      await docker(".", ["tag", "testbox:1", image]);
      await docker(".", ["push", image]);
    }

    const plain = (...args) => docker(folder, ["compose", "-p", project, ...args], env);
    let expected;
    try {
      await forget();
      await plain("up", "-d", ...only);
      expected = await snapshot(project, folder);
    } finally {
      await plain("down", "-v", "-t", "0", "--rmi", "local");
    }
    try {
      await forget();
      const up = await testenv(folder, "up", env);
      if (up.services === undefined)
        return [`testenv does not start it: ${JSON.stringify(up.phases.find(({ status }) => status !== "pass"))}`];
      const actual = await snapshot(`${project}-test-${up.slot}`, folder);
      const differing = [...new Set([...expected.keys(), ...actual.keys()])].filter(
        (path) => expected.get(path) !== actual.get(path),
      );
      return [
        ...differing
          .filter((path) => ![BOOKKEEPING, ...purposely].some((pattern) => pattern.test(path)))
          .map((path) => `${path}: ${expected.get(path)} under Compose, ${actual.get(path)} under testenv`),
        ...[/ Config\.Labels\.dev\.testenv\.slot/, ...purposely]
          .filter((pattern) => !differing.some((path) => pattern.test(path)))
          .map((pattern) => `${pattern} should differ, and does not`),
      ];
    } finally {
      await testenv(folder, "down", env).catch(() => {});
    }
  });
}

export function writeRepo(folder, repo, { compose, files, only = [] }) {
  const launch = { compose: { files: "compose.yaml", ...(only.length > 0 && { services: only }) } };
  const phases = { launch, test: { actions: [{ name: "ok", invoke: { run: "true" } }] } };
  const manifest = { apiVersion: "testenv/v1", repo, phases };
  write(folder, { ...files, "compose.yaml": compose, ".testenv/manifest.yaml": manifest });
  return commitAll(folder);
}

/** The variables by which a stack names things of this machine. */
function machine(folder) {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  write(folder, { key: privateKey.export({ type: "sec1", format: "pem" }) });
  const disk = readdirSync("/sys/block").find((name) => readdirSync("/dev").includes(name));
  const ARCHITECTURE = process.arch === "x64" ? "amd64" : process.arch;
  return { REGISTRY, ARCHITECTURE, SSH_KEY: join(folder, "key"), BLOCK_DEVICE: `/dev/${disk}` };
}

/** Every setting of the project's things by its path, with names and ids that must differ made alike. */
async function snapshot(project, folder) {
  const inspect = async (kind, ...flags) => {
    const ids = await docker(".", [
      kind,
      "ls",
      "-q",
      ...flags,
      "--filter",
      `label=com.docker.compose.project=${project}`,
    ]);
    return ids === "" ? [] : JSON.parse(await docker(".", [kind, "inspect", ...ids.split("\n")]));
  };
  const [containers, networks, volumes] = await Promise.all([
    inspect("container", "-a"),
    inspect("network"),
    inspect("volume"),
  ]);
  const nameOf = ({ Config: { Labels } }) =>
    `${Labels["com.docker.compose.service"]}-${Labels["com.docker.compose.container-number"]}`;
  const alike = (text) =>
    containers
      .reduce((all, it) => all.replaceAll(it.Id, nameOf(it)).replaceAll(it.Id.slice(0, 12), nameOf(it)), text)
      .replaceAll(project, "PROJECT")
      .replaceAll(new RegExp(`[^"]*${folder}`, "g"), "FOLDER")
      .replaceAll(/\b[0-9a-f]{64}\b/g, "ID");

  const settings = new Map();
  const note = (path, value) => {
    if (value === null || value === undefined) return;
    if (Array.isArray(value)) {
      const items = value.map((item) => alike(JSON.stringify(item)));
      if (items.length > 0) settings.set(alike(path), (/Cmd|Entrypoint|Test/.test(path) ? items : items.sort()).join());
    } else if (typeof value !== "object") settings.set(alike(path), alike(JSON.stringify(value)));
    else for (const [key, inner] of Object.entries(value)) note(`${path}${path.endsWith(" ") ? "" : "."}${key}`, inner);
  };
  // A container that was never started is testenv's template for one-off commands.
  const started = containers.filter(({ State }) => State.Status !== "created");
  const looks = started.map(async (container) => {
    const { Id, State, Config, HostConfig, Mounts, NetworkSettings } = container;
    const endpoints = Object.entries(NetworkSettings.Networks).map(([name, endpoint]) => {
      const { Aliases, DriverOpts, GwPriority, IPAMConfig, Links, MacAddress } = endpoint;
      const chosen = MacAddress.startsWith("02:42:ac:11:00:") ? MacAddress : undefined;
      return [name, { Aliases, DriverOpts, GwPriority, IPAMConfig, Links, chosen }];
    });
    const sees = State.Running ? await docker(".", ["exec", Id, "sh", "-c", `${PROBE}; true`]) : State.ExitCode;
    note(`${nameOf(container)} `, {
      Config: { ...Config, Image: Config.Image.replace(/^parity-app:1$/, `${project}-app`) },
      HostConfig,
      mounts: Mounts.map(({ Type, Destination, RW, Propagation }) => ({ Type, Destination, RW, Propagation })),
      networks: Object.fromEntries(endpoints),
      sees,
    });
  });
  await Promise.all(looks);
  for (const { Name, Driver, Internal, Attachable, EnableIPv4, EnableIPv6, Options, Labels } of networks) {
    note(`network ${Name} `, { Driver, Internal, Attachable, EnableIPv4, EnableIPv6, Options, Labels });
  }
  for (const { Name, Driver, Options, Labels } of volumes) note(`volume ${Name} `, { Driver, Options, Labels });
  return settings;
}
