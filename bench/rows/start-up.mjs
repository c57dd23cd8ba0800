import { judge, race } from "../race.mjs";
import { bundledPeer, node, repo, testenv } from "../workspace.mjs";
import { httpManifest, withServer } from "./actions.mjs";

export function validate(rounds) {
  const dir = repo(httpManifest("http://127.0.0.1:1/health", 10));
  return overNode("validate, 10 actions", dir, "validate", rounds, { atMost: 60, floor: [bundledPeer("libraries")] });
}

export async function keptTest(rounds) {
  const dir = repo({}, "pair");
  await testenv(dir, "up");
  return withServer((url) => {
    const floor = [bundledPeer("one-request"), url];
    return overNode("test, against the pair stack when it is up", dir, "test", rounds, { atMost: 150, floor });
  }).finally(() => testenv(dir, "down"));
}

async function overNode(title, dir, command, rounds, { atMost, floor }) {
  const ms = await race(title, rounds, {
    testenv: () => testenv(dir, command),
    "floor: its libraries alone": () => node(dir, floor),
    "node -e 0": () => node(dir, ["-e", "0"]),
  });
  return judge({ what: "over node -e 0", value: ms.testenv - ms["node -e 0"], unit: " ms", atMost });
}
