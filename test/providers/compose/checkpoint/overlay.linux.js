import { expect, test } from "vitest";
import { testenv } from "../../../support/cli.js";
import { docker, leftovers } from "../../../support/docker.js";
import { write } from "../../../support/repo.js";
import { box, SERVE, SLOW_CHECK, stackRepo } from "../../../support/stack.js";
import { HEALTHY, launch, troubles, withStore } from "./stack.js";

const FIRST_START = "mkdir /db/base; echo saved >/db/base/row; touch /db/PG_VERSION; chown 70 /db; chmod 750 /db";
const CHANGE = `grep ' /db ' /proc/mounts; stat -c '%u %a' /db; cat /db/base/row
  echo spoilt >/db/base/row; mv /db/base /db/moved; rm /db/PG_VERSION`;

test("PostgreSQL's volume is an overlay on a copy that is made while the application boots, that no test can change, and that goes with the checkpoint", async () => {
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
  const app = box(`until [ -s /told/what ]; do sleep 0.1; done; grep -q serve /told/what && ${SERVE}`, {
    volumes: ["./told:/told:ro"],
    depends_on: { db: HEALTHY },
    healthcheck: SLOW_CHECK,
  });
  const dir = stackRepo(
    { services: { db, app }, volumes: { db: {} } },
    { actions, params, files: { "told/what": "" }, phases: { launch: launch() } },
  );
  const unpacked = async () => {
    const all = await docker("volume", "ls", "-f", "name=testenv-checkpoint-", "--format", "{{.Name}} {{.Labels}}");
    return all.split("\n").flatMap((line) => (line.includes(store) ? line.split(" ")[0] : []));
  };
  const overlaid = ["--param", "mount=overlay"];
  /** The application boots until the run that saves has begun to unpack. */
  const slowRun = async (what) => {
    write(dir, { "told/what": "" });
    const running = run(dir);
    await expect.poll(unpacked, { timeout: 100_000, interval: 300 }).toHaveLength(1);
    write(dir, { "told/what": what });
    return running;
  };
  expect((await slowRun("fail")).result.verdict).toBe("fail");
  expect(await unpacked()).toEqual([]);
  expect(troubles(await slowRun("serve"))).toEqual([]);
  const [volume] = await unpacked();
  expect(troubles(await run(dir, overlaid))).toEqual([]);
  expect(await unpacked()).toEqual([volume]);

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
