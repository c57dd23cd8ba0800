import { execa } from "execa";
import { expect, test } from "vitest";
import { bundle } from "../../../support/cli.js";
import { folder } from "../../../support/repo.js";
import { box, SERVE, stackRepo } from "../../../support/stack.js";
import { DONE, launch } from "./stack.js";

test.each([
  ["run", "no checkpoint was saved, since ENOSPC"],
  ["up && testenv test && testenv down", "the data could not be saved for a reset: ENOSPC"],
])("`%s` passes with a warning when the data does not fit in the temp folder", async (commands, warning) => {
  const services = {
    seed: box("head -c 15000000 /dev/zero >/data/large", { volumes: ["data:/data"] }),
    web: box(SERVE, { volumes: ["data:/data"], depends_on: { seed: DONE } }),
  };
  const actions = { whole: { invoke: { service: "web", run: "test -s /data/large" } } };
  const cwd = stackRepo({ services, volumes: { data: {} } }, { actions, phases: { launch: launch() } });
  const script = `mount -t tmpfs -o size=5m tmpfs "$TMPDIR"; testenv() { "$0" "$BUNDLE" "$@"; }; testenv ${commands}`;
  const small = folder();
  const env = { TMPDIR: small, XDG_CACHE_HOME: small, TESTENV_CHECKPOINTS: folder(), BUNDLE: bundle };
  const ran = await execa("unshare", ["-rm", "sh", "-ec", script, process.execPath], {
    cwd,
    env,
    reject: false,
    all: true,
  });
  expect(ran).toMatchObject({ exitCode: 0, all: expect.stringContaining(warning) });
});
