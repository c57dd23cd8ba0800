import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { judge, race } from "../race.mjs";
import { docker, repo, root, testenv } from "../workspace.mjs";
import { COMPOSE, upAndDown } from "./stacks.mjs";

/** Beside any other engine, the row starts a private Podman and runs again there. */
export async function podman(rounds) {
  if (!(await docker("version")).includes("Podman")) {
    const again = [process.execPath, join(root, "bench/index.mjs"), "podman", "--rounds", String(rounds)];
    const env = { ...process.env, ENGINE: "podman", IMAGES: "realbox" };
    return spawnSync(join(root, "scripts/with-engine"), again, { env, stdio: "inherit" }).status === 0;
  }
  const dir = repo({}, "shop");
  const ms = await race("The shop stack on Podman, whole run", rounds, {
    testenv: () => testenv(dir, "run"),
    [COMPOSE]: () => upAndDown(dir, "compose.yaml"),
  });
  return judge({ what: `faster than ${COMPOSE}`, value: ms[COMPOSE] / ms.testenv, atLeast: 3 });
}
