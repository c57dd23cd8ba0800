import { readdirSync, realpathSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { app, runActions } from "../../../actions/suite.js";
import { freePorts } from "../../../support/ports.js";
import { folder } from "../../../support/repo.js";
import { answering, forwardTo, routesOf, sandboxIn } from "./loopback-means.js";

test("a port that another program holds is denied and moved in .env, and a free one is listened on", async () => {
  const [held, free] = await freePorts(2);
  const holder = await answering("other", { host: "::", port: held });
  const routes = routesOf([await forwardTo("copy", held), await forwardTo("copy", free)]);
  const { means, fetched } = sandboxIn(folder({ ".env": `API=http://localhost:${held}` }));
  expect(await means.open(routes)).toBeUndefined();
  const hosts = ["127.0.0.1", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0"];
  const addresses = ["$API", `http://localhost:${free}`, ...hosts.map((host) => `http://${host}:${held}`)];
  expect(await fetched(routes, addresses)).toEqual(["copy", "copy", ...hosts.map(() => "EPERM")]);
  expect(holder.seen).toEqual([]);
});

test("a run's commands reach its processes and other listeners, and not a live target", async () => {
  const [live, other] = [await answering("live"), await answering("other")];
  const { told } = await runActions(
    {
      own: { invoke: { run: "curl -fsS http://localhost:{app_port}/echo" } },
      other: { invoke: { run: `curl -fsS ${other.url}` } },
      live: { invoke: { run: `curl -fsS ${live.url}/write` }, expect: { exitCode: 7 } },
      "not isolated": { invoke: { run: `curl -fsS ${live.url}/read`, isolate: false } },
      ps: { invoke: { run: "ps -p $$" } },
    },
    { phases: { launch: app }, live: { targets: { api: live.url } } },
  );
  expect(told).toEqual({ own: "pass", other: "pass", live: "pass", "not isolated": "pass", ps: "pass" });
  expect(live.seen).toEqual(["GET /read"]);
});

test("a command cannot empty a live database's folder", async () => {
  const data = realpathSync(folder({ PG_VERSION: "15" }));
  const [{ means }, routes] = [sandboxIn(folder(), [data]), routesOf([])];
  await means.open(routes);
  const { file, args } = await means.wrap({ file: "/bin/rm", args: [`${data}/PG_VERSION`], env: {} }, routes);
  expect((await execa(file, args, { reject: false })).exitCode).toBe(1);
  expect(readdirSync(data)).toEqual(["PG_VERSION"]);
});
