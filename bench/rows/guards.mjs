import { readFileSync } from "node:fs";
import { join } from "node:path";
import { judge, race } from "../race.mjs";
import { cli, manifest, node, repo, run, times } from "../workspace.mjs";

const PORT = 8765;
const MORE_COMMANDS = 40;
const MEANS = ["listen", "namespace", "container"];
const SERVE = "truncate -s 1G /tmp/large; exec httpd -f -p 80 -h /tmp";
const COMPOSE = { services: { api: { image: "testbox:1", command: ["sh", "-c", SERVE], ports: [`${PORT}:80`] } } };

function stack(invokes) {
  const actions = invokes.map((invoke, index) => ({ name: `run ${index}`, invoke }));
  return repo({ "compose.yaml": COMPOSE, ...manifest(actions, { phases: { launch: { compose: "compose.yaml" } } }) });
}

const runBy = (means, dir) => node(dir, [cli, "run"], { TESTENV_HOST_NETWORK: means });

/** The live stack holds the port for as long as `work` takes. `listen` cannot be used then. */
async function besideLive(work) {
  const dir = repo({ "compose.yaml": COMPOSE });
  const compose = (...args) => run(dir, ["docker", "compose", "-p", "bench", ...args]);
  await compose("up", "-d");
  return work().finally(() => compose("down", "-t", "0"));
}

/** All guards together, against the same run with `isolate: false`. */
export async function guards(rounds) {
  const figures = [];
  for (const means of MEANS) {
    const contender = (count, isolate) => {
      const dir = stack(times(count, () => ({ run: "true", isolate })));
      return () => runBy(means, dir);
    };
    const measure = () =>
      race(`a run of one service, guarded by ${means}`, rounds, {
        "1 command": contender(1, true),
        "1 command, unguarded": contender(1, false),
        many: contender(1 + MORE_COMMANDS, true),
        "many, unguarded": contender(1 + MORE_COMMANDS, false),
      });
    const ms = await (means === "listen" ? measure() : besideLive(measure));
    const perRun = ms["1 command"] - ms["1 command, unguarded"];
    const perCommand = (ms.many - ms["many, unguarded"] - perRun) / MORE_COMMANDS;
    figures.push(
      { what: `${means}, added to a run`, value: perRun, unit: " ms", atMost: 300 },
      { what: `${means}, added to a command`, value: perCommand, unit: " ms", atMost: 100 },
    );
  }
  return judge(...figures);
}

/** A 1 GiB download by turns: from the copy's own published port with no guard, and from the compose file's. */
export async function relayedPort(rounds) {
  const download = (port, file) => `curl -fsS -o /dev/null -w '%{speed_download}\\n' 127.0.0.1:${port}/large >>${file}`;
  const figures = [];
  console.log(`\na download of 1 GiB (median of ${rounds})`);
  for (const means of MEANS) {
    const turn = [{ run: download("{api_port}", "direct"), isolate: false }, { run: download(PORT, "relayed") }];
    const dir = stack(times(rounds, () => turn).flat());
    await runBy(means, dir);
    const [direct, relayed] = ["direct", "relayed"].map((file) => {
      const speeds = readFileSync(join(dir, file), "utf8").trim().split("\n").map(Number);
      return speeds.toSorted((a, b) => a - b)[Math.floor(rounds / 2)] / 1e6;
    });
    console.log(`  ${means.padEnd(12)}${relayed.toFixed(0)} MB/s, against ${direct.toFixed(0)} MB/s direct`);
    figures.push({ what: `${means}, of the direct throughput`, value: relayed / direct, atLeast: 0.5 });
  }
  return judge(...figures);
}
