import { expect, test } from "vitest";
import { testenv } from "../../../support/cli.js";
import { docker, leftovers } from "../../../support/docker.js";
import { box, SERVE, SLOW_CHECK, stackRepo } from "../../../support/stack.js";
import { launch, troubles, withStore } from "./stack.js";

const FIRST_START = "mkdir /db/base; echo saved >/db/base/row; touch /db/PG_VERSION; chown 70 /db; chmod 750 /db";
const CHANGE = `grep ' /db ' /proc/mounts; stat -c '%u %a' /db; cat /db/base/row
  echo spoilt >/db/base/row; mv /db/base /db/moved; rm /db/PG_VERSION`;

test("PostgreSQL's volume is an overlay on a copy that no test can change, and that goes with the checkpoint", async () => {
  const { store, run, options } = withStore();
  const db = box(`[ -d /db/base ] || { ${FIRST_START}; }; ${SERVE}`, {
    volumes: ["db:/db"],
    init: true,
    healthcheck: SLOW_CHECK,
  });
  const actions = {
    change: { invoke: { service: "db", run: CHANGE }, expect: { matches: "{param.mount}.*\\n70 750\\nsaved" } },
    remove: { invoke: { run: "[ -z {param.volume} ] || docker volume rm {param.volume}" } },
  };
  const params = { mount: "db", volume: "" };
  const dir = stackRepo({ services: { db }, volumes: { db: {} } }, { actions, params, phases: { launch: launch() } });
  const unpacked = async () => {
    const all = await docker("volume", "ls", "-f", "name=testenv-checkpoint-", "--format", "{{.Name}} {{.Labels}}");
    return all.split("\n").flatMap((line) => (line.includes(store) ? line.split(" ")[0] : []));
  };
  const overlaid = ["--param", "mount=overlay"];
  expect([await run(dir), await run(dir, overlaid)].map(troubles)).toEqual([[], []]);

  const [volume] = await unpacked();
  const third = await run(dir, [...overlaid, "--param", `volume=${volume}`]);
  expect(third.action("change").status).toBe("pass");
  expect(third.check("hostCommandsIsolated").detail).toContain("testenv's checkpoints");
  expect(await leftovers(third.result.slot)).toEqual([]);

  await docker("volume", "rm", volume);
  expect(troubles(await run(dir, overlaid))).toEqual([]);
  expect(await unpacked()).toHaveLength(1);
  await testenv(dir, ["sweep", "--checkpoints"], options());
  expect(await unpacked()).toEqual([]);
});
