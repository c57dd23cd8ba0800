import { judge, race } from "../race.mjs";
import { node, repo, testenv } from "../workspace.mjs";
import { httpManifest } from "./actions.mjs";

export function validate(rounds) {
  return overNode("validate, 10 actions", repo(httpManifest("http://127.0.0.1:1/health", 10)), "validate", rounds, 60);
}

export async function keptTest(rounds) {
  const dir = repo({}, "pair");
  await testenv(dir, "up");
  return overNode("test, against the pair stack when it is up", dir, "test", rounds, 150).finally(() =>
    testenv(dir, "down"),
  );
}

async function overNode(title, dir, command, rounds, atMost) {
  const ms = await race(title, rounds, {
    testenv: () => testenv(dir, command),
    "node -e 0": () => node(dir, ["-e", "0"]),
  });
  return judge({ what: "over node -e 0", value: ms.testenv - ms["node -e 0"], unit: " ms", atMost });
}
