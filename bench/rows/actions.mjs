import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { judge, race } from "../race.mjs";
import { bundledPeer, manifest, node, peer, repo, root, testenv, times } from "../workspace.mjs";

const COUNT = 1000;
const FLOOR = "floor: parse the manifest, then loop";
const STEP_CI = join(root, "bench/node_modules/stepci/dist/index.js");

export function http(rounds) {
  return withServer(async (url) => {
    const step = { http: { url, method: "GET", check: { status: 200, jsonpath: { "$.status": "ok" } } } };
    const workflow = { version: "1.1", name: "bench", tests: { bench: { steps: times(COUNT, () => step) } } };
    const dir = repo({ ...httpManifest(url, COUNT), "stepci.yml": workflow });
    const ms = await race("1,000 HTTP checks with a JSON assertion, whole process", rounds, {
      testenv: () => testenv(dir, "run"),
      "bare node:http loop": () => node(dir, [peer("http-loop"), url, COUNT]),
      [FLOOR]: floor(dir, [peer("http-loop"), url, COUNT]),
      "Step CI": () =>
        node(dir, [STEP_CI, "run", "stepci.yml"], { STEPCI_DISABLE_ANALYTICS: "1", XDG_CONFIG_HOME: `${dir}.config` }),
    });
    return judge({ what: "faster than Step CI", value: ms["Step CI"] / ms.testenv, atLeast: 2 });
  });
}

export async function mcp(rounds) {
  const args = [join(root, "node_modules/@modelcontextprotocol/server-everything/dist/index.js"), "stdio"];
  const actions = times(COUNT, (index) => ({
    name: `call ${index}`,
    invoke: { tool: "echo", args: { message: `hello ${index}` } },
    expect: { contains: `hello ${index}` },
  }));
  const dir = repo(manifest(actions, { connections: { test: { everything: { command: process.execPath, args } } } }));
  const ms = await race("1,000 MCP calls over stdio, whole process", rounds, {
    testenv: () => testenv(dir, "run"),
    "bare SDK loop": () => node(dir, [peer("mcp-loop"), COUNT, ...args]),
    [FLOOR]: floor(dir, [peer("mcp-loop"), COUNT, ...args]),
  });
  return judge({ what: "time of the bare loop", value: ms.testenv / ms["bare SDK loop"], atMost: 1.5 });
}

export async function commands(rounds) {
  const action = (index) => ({
    name: `run ${index}`,
    invoke: { run: `echo ${index}` },
    expect: { contains: `${index}` },
  });
  const dir = repo(manifest(times(COUNT, action)));
  const ms = await race("1,000 commands, whole process", rounds, {
    testenv: () => testenv(dir, "run"),
    "bare spawn loop": () => node(dir, [peer("spawn-loop"), COUNT]),
    [FLOOR]: floor(dir, [peer("spawn-loop"), COUNT]),
  });
  return judge({ what: "time of the bare loop", value: ms.testenv / ms["bare spawn loop"], atMost: 1.5 });
}

function floor(dir, loop) {
  const libraries = bundledPeer("libraries");
  return () => node(dir, ["--import", libraries, ...loop]);
}

export function httpManifest(url, count) {
  const expect = { field: "status", equals: "ok" };
  return manifest(times(count, (index) => ({ name: `get ${index}`, invoke: { http: url }, expect })));
}

/** Does the work with the URL of a JSON server in a process of its own. */
export async function withServer(work) {
  const server = spawn(process.execPath, [peer("http-server")], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [port] = await once(server.stdout, "data");
    return await work(`http://127.0.0.1:${Number(port)}/health`);
  } finally {
    server.kill();
  }
}
