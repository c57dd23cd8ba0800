import { judge, race } from "../race.mjs";
import { wideStack } from "../stacks.mjs";
import { cli, manifest, node, repo, run } from "../workspace.mjs";
import { httpManifest, withServer } from "./actions.mjs";

const GB = 1e9;
const SAY_PEAK = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';
const SECRET = { BENCH_TOKEN: "a-secret-that-all-output-is-searched-for" };

export function scaleActions(rounds) {
  return withServer((url) => {
    const [small, large] = [1000, 10_000].map((count) => repo(httpManifest(url, count)));
    return tenfold("1,000 and 10,000 HTTP actions", rounds, small, large);
  });
}

export const scaleServices = (rounds) => tenfold("2 and 20 services", rounds, wideStack(2), wideStack(20));

export function scaleOutput(rounds) {
  const [small, large] = [GB / 10, GB].map((bytes) => {
    const invoke = { run: `yes 'ok 1234 - a line as test runners print them (12 ms)' | head -c ${bytes}; echo done` };
    const requires = { secrets: Object.keys(SECRET) };
    return repo(manifest([{ name: "print", invoke, expect: { contains: "done" } }], { requires }));
  });
  return tenfold("100 MB and 1 GB of a command's output", rounds, small, large, { peakMb: 200 });
}

export async function scaleLiveData(rounds) {
  const stacks = [GB / 10, GB].map(withLiveData);
  try {
    for (const { compose, bytes } of stacks) {
      await compose("up", "-d");
      await compose("exec", "-T", "db", "sh", "-c", `head -c ${bytes} /dev/urandom >/data/table`);
    }
    return await tenfold("100 MB and 1 GB of live data", rounds, stacks[0].dir, stacks[1].dir, { peakMb: 200 });
  } finally {
    for (const { compose } of stacks) await compose("down", "-v", "-t", "0");
  }
}

function withLiveData(bytes) {
  const project = `live-${bytes}`;
  const db = { image: "testbox:1", command: "httpd -f -p 8080", volumes: ["data:/data"] };
  const teardown = { assert: [{ type: "live_data_test_artifacts_zero", value: true }] };
  const dir = repo({
    "compose.yaml": { services: { db }, volumes: { data: {} } },
    ...manifest([{ name: "ok", invoke: { run: "true" } }], {
      live: { project, required: true },
      phases: { launch: { compose: "compose.yaml" }, teardown },
    }),
  });
  return { dir, bytes, compose: (...args) => run(dir, ["docker", "compose", "-p", project, ...args]) };
}

export async function tenfold(title, rounds, small, large, { peakMb, env, flags = [] } = {}) {
  let peakKib = 0;
  const runIn = (dir) => async () => {
    const output = await node(dir, ["--import", SAY_PEAK, cli, "run", ...flags], { ...SECRET, ...env });
    peakKib = Math.max(peakKib, Number(output.split("\n").at(-1)));
  };
  const ms = await race(title, rounds, { "1x": runIn(small), "10x": runIn(large) });
  const memory = peakMb ? [{ what: "peak memory", value: (peakKib * 1024) / 1e6, unit: " MB", atMost: peakMb }] : [];
  return judge({ what: "time for ten times the work", value: ms["10x"] / ms["1x"], atMost: 10 }, ...memory);
}
