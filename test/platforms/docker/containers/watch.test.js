import { expect, onTestFinished, test, vi } from "vitest";
import { serviceOf } from "../../../../src/platforms/docker/containers/project.js";
import { Watch } from "../../../../src/platforms/docker/containers/watch.js";
import { connectEngine } from "../../../../src/platforms/docker/engine/engine.js";
import { docker } from "../../../support/docker.js";
import { unique } from "../../../support/repo.js";

test("a watch lists a project once, and still knows of each container that comes, goes or changes", async () => {
  const [engine, project] = [await connectEngine(process.env), unique("watched")];
  onTestFinished(() => engine.close());
  const create = async (service) => {
    const labels = [`project=${project}`, `service=${service}`].map((it) => `--label=com.docker.compose.${it}`);
    const id = await docker("create", ...labels, "testbox:1", "sleep", "600");
    onTestFinished(() => docker("rm", "-f", id));
    return id;
  };
  const watch = new Watch({ signal: new AbortController().signal }, engine, project);
  const states = async (service) =>
    (await watch.containers(service)).map((it) => `${serviceOf(it)} ${it.State.Status}`);
  const list = vi.spyOn(engine.containers, "list");

  const db = await create("db");
  const stopListening = await watch.listen();
  expect(await states()).toEqual(["db created"]);
  await docker("start", db);
  expect(await states("db")).toEqual(["db running"]);
  expect(list).toHaveBeenCalledOnce();

  await create("web");
  await expect.poll(states).toEqual(["db running", "web created"]);
  await docker("rm", "-f", db);
  expect(await states()).toEqual(["web created"]);

  stopListening();
  await create("api");
  expect(await states()).toEqual(["api created", "web created"]);
});
