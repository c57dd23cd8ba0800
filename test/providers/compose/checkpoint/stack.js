import { join } from "node:path";
import { run, testenvJson } from "../../../support/cli.js";
import { folder } from "../../../support/repo.js";

export const DONE = { condition: "service_completed_successfully" };
export const HEALTHY = { condition: "service_healthy" };

export const launch = (checkpoint = true, more = {}) => ({ compose: "compose.yaml", checkpoint, ...more });

/** A store of the test's own, and the commands that use it. */
export function withStore(variables = {}) {
  const store = join(folder(), "store");
  const options = (more) => ({ env: { TESTENV_CHECKPOINTS: store, ...variables, ...more } });
  return {
    store,
    options,
    run: (dir, args = [], more) => run(dir, args, options(more)),
    plan: async (dir, more) => (await testenvJson(dir, ["plan"], options(more))).json.checkpoint,
  };
}

/** What went wrong, so that a failed test says it. */
export function troubles({ result }) {
  const failed = [...result.phases, ...result.actions].filter(({ status }) => status === "fail" || status === "error");
  return failed.map(({ name, phase, error, reason, actual }) => [name ?? phase, error ?? reason, actual]);
}
