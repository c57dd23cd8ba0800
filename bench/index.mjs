// Usage: npm run bench -- [ROW...] [--rounds N] [--list]
// Measures the bundle in dist/, or in TESTENV_DIST. Exits 1 when a target is missed.
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { history, shards } from "./gate/suites.mjs";
import { benchGate } from "./gate.mjs";
import { commands, http, mcp } from "./rows/actions.mjs";
import { binds } from "./rows/binds.mjs";
import { scaleCheckpoint, shopCheckpoint, tracker, trackerGate } from "./rows/checkpoints.mjs";
import { clusterPair } from "./rows/cluster.mjs";
import { guards, relayedPort } from "./rows/guards.mjs";
import { saveToVerdict } from "./rows/inner-loop.mjs";
import { podman } from "./rows/podman.mjs";
import { reset } from "./rows/reset.mjs";
import { scaleActions, scaleLiveData, scaleOutput, scaleServices } from "./rows/scale.mjs";
import { deep, egress, pair, shop, spurious, wide } from "./rows/stacks.mjs";
import { keptTest, validate } from "./rows/start-up.mjs";
import { docker, removeWorkspace } from "./workspace.mjs";

/** Each row with its usual number of rounds. A row resolves to whether its targets were met. */
const ROWS = {
  tracker: [tracker, 5],
  "tracker-gate": [trackerGate, 3],
  shop: [shop, 5],
  "shop-checkpoint": [shopCheckpoint, 5],
  pair: [pair, 5],
  reset: [reset, 5],
  wide: [wide, 5],
  deep: [deep, 5],
  egress: [egress, 5],
  podman: [podman, 5],
  "cluster-pair": [clusterPair, 3],
  binds: [binds, 5],
  http: [http, 9],
  mcp: [mcp, 9],
  commands: [commands, 9],
  guards: [guards, 5],
  "relayed-port": [relayedPort, 5],
  validate: [validate, 31],
  test: [keptTest, 31],
  watch: [saveToVerdict, 7],
  "scale-actions": [scaleActions, 3],
  "scale-services": [scaleServices, 3],
  "scale-output": [scaleOutput, 3],
  "scale-live-data": [scaleLiveData, 3],
  "scale-checkpoint": [scaleCheckpoint, 3],
  spurious: [spurious, 100],
  gate: [benchGate],
  shards: [shards],
  history: [history],
};

const options = { rounds: { type: "string" }, list: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const names = positionals.length > 0 ? positionals : Object.keys(ROWS);
if (values.list) leave(0, Object.keys(ROWS).join("\n"));
if (names.some((name) => !Object.hasOwn(ROWS, name))) leave(2, `The rows are: ${Object.keys(ROWS).join(", ")}.`);
if (!/^[1-9]\d*$/.test(values.rounds ?? "1")) leave(2, "--rounds takes a whole number from 1.");
if ((await docker("ps", "-aq")) || (await docker("volume", "ls", "-q"))) {
  leave(2, "This engine is in use. The peers take fixed names and ports and remove volumes, so it must be empty.");
}

const versions = [
  `Node ${process.versions.node}`,
  `Docker ${await docker("version", "--format", "{{.Server.Version}}")}`,
  `Compose ${await docker("compose", "version", "--short")}`,
];
console.log(`${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB; ${versions.join(", ")}`);
const missed = [];
try {
  for (const name of names) {
    const [row, rounds] = ROWS[name];
    if (!(await row(Number(values.rounds ?? rounds)))) missed.push(name);
  }
} finally {
  removeWorkspace();
}
leave(missed.length > 0 ? 1 : 0, missed.length > 0 ? `\nMissed: ${missed.join(", ")}.` : "\nEvery target is met.");

function leave(code, message) {
  console.log(message);
  process.exit(code);
}
