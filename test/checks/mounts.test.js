import { expect, onTestFinished, test } from "vitest";
import { CutShortError } from "../../src/checks/tree.js";
import { liveMounts, readMounts } from "../../src/platforms/docker/checks/live-mounts.js";
import { connectEngine } from "../../src/platforms/docker/engine/engine.js";
import { docker } from "../support/docker.js";
import { unique } from "../support/repo.js";

test("a live container stays usable while its volume is read, and a file that shrinks meanwhile is noticed", async () => {
  const name = unique("live");
  await docker("run", "-d", "--name", name, "-v", "/data", "testbox:1", "sleep", "600");
  onTestFinished(() => docker("rm", "-fv", name));
  await docker("exec", name, "truncate", "-s", "500000000", "/data/big");
  const volume = await docker("inspect", "-f", "{{(index .Mounts 0).Name}}", name);
  const engine = await connectEngine(process.env);
  onTestFinished(() => engine.close());
  const gone = [
    { type: "volume", source: `${name}-gone` },
    { type: "bind", source: `/tmp/${name}-gone` },
  ];

  let shrunk = false;
  const context = { labels: {}, signal: new AbortController().signal };
  const reading = readMounts(context, engine, [...gone, { type: "volume", source: volume }], async (_, open) => {
    for await (const { content = [] } of open()) {
      for await (const _ of content) {
        if (!shrunk) await docker("exec", name, "truncate", "-s", "1", "/data/big");
        shrunk = true;
      }
    }
  });
  await expect(reading).rejects.toEqual(new CutShortError("big kept changing while it was read"));
  const volumes = await docker("volume", "ls", "-q");
  expect(volumes).toContain(volume);
  expect(volumes).not.toContain(`${name}-gone`);
});

test("each writable place is read once, sockets and system folders aside", () => {
  const writableBinds = ["/srv/app", "/srv/app/uploads", "/srv/apple", "/var/run/docker.sock", "/var/log", "/"];
  expect(liveMounts({ containers: [{ writableBinds }, { writableBinds }], volumes: [{ name: "data" }] })).toEqual({
    mounts: [
      { type: "volume", source: "data" },
      { type: "bind", source: "/srv/app" },
      { type: "bind", source: "/srv/apple" },
    ],
    system: ["/var/log", "/"],
  });
});
