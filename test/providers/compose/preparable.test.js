import { expect, test } from "vitest";
import { preparable } from "../../../src/providers/compose/launch-model.js";

const after = (name, condition = "service_healthy") => ({ depends_on: { [name]: { condition } } });
const data = { volumes: [{ type: "volume", source: "data" }] };
const bind = (read_only) => ({ volumes: [{ type: "bind", source: "/repo", read_only }] });

test.each([
  ["a chain", { db: data, api: { ...after("db"), ...bind(true) }, web: after("api") }, ["api", "web"]],
  ["a service beside it, which may look its name up", { db: {}, api: after("db"), proxy: {} }, []],
  [
    "a one-shot, which nobody looks up",
    { db: {}, cache: {}, migrate: after("db"), api: after("migrate", "service_completed_successfully") },
    ["migrate"],
  ],
  ["a volume that an earlier service fills", { seed: data, api: { ...after("seed"), ...data } }, []],
  ["a file that an earlier service may replace", { build: bind(false), api: { ...after("build"), ...bind(true) } }, []],
  ["another's network", { db: {}, api: { ...after("db"), network_mode: "service:db" } }, []],
  ["a hook, for which Compose starts it", { db: {}, api: { ...after("db"), post_start: [] } }, []],
])("a start is prepared early only where no service can tell: %s", (_, services, expected) => {
  expect([...preparable({ name: "shop", services })]).toEqual(expected);
});
