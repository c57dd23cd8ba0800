import { expect, test } from "vitest";
import { listenMeans } from "../../../../src/platforms/host/network/listen.js";
import { freePorts } from "../../../support/ports.js";
import { folder } from "../../../support/repo.js";
import { answering, bareRun, closing, forwardTo, routesOf, sandboxIn } from "./loopback-means.js";

test("without sandbox-exec, an open live port is an obstacle", async () => {
  const { port } = await answering("live");
  const routes = routesOf([], [{ port, protocol: "tcp", holder: "the live target api" }]);
  const { means } = sandboxIn(folder());
  const obstacle = `the live target api listens on port ${port}, and sandbox-exec cannot deny it here`;
  expect([await means.obstacle(routes), await means.open(routes)]).toEqual([obstacle, obstacle]);
});

test("a second run waits its turn, and then reaches its own copy by .env and by the port in its code", async () => {
  const [port] = await freePorts(1);
  const first = closing(listenMeans(bareRun));
  await first.open(routesOf([await forwardTo("first", port)]));
  const routes = routesOf([await forwardTo("second", port)]);
  const { means, said, fetched } = sandboxIn(folder({ ".env": `API=http://localhost:${port}` }));
  const opening = means.open(routes);
  await expect
    .poll(() => said, { timeout: 20_000 })
    .toEqual([`waiting for its turn: another run listens on localhost:${port}`]);
  await first.close();
  expect(await opening).toBeUndefined();
  expect(await fetched(routes, ["$API", `http://localhost:${port}`])).toEqual(["second", "second"]);
});
