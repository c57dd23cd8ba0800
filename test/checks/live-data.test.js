import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { noEngine, run } from "../support/cli.js";
import { docker, leftovers, startLive } from "../support/docker.js";
import { commit, folder, manifest, unique, write } from "../support/repo.js";
import { doing, idle, repo, said } from "./support.js";

const verdictOf = (outcome, dir) => said(outcome.check("liveDataTestArtifactsZero"), outcome, dir);

describe("beside a live stack that binds the repo", () => {
  const name = unique("live");
  const cleanups = [];
  const cleanup = (undo) => cleanups.unshift(undo);
  const app = {
    image: "testbox:1",
    container_name: name,
    command: [
      "sh",
      "-c",
      "echo rows > /data/table; echo [] > /www/none; echo '{\"count\": 2}' > /www/two; exec httpd -f -p 80 -h /www",
    ],
    ports: ["127.0.0.1::80"],
    volumes: ["data:/data", "/anonymous", ".:/repo", "./uploads:/uploads"],
  };
  const dir = folder({ "compose.yaml": { name, services: { app }, volumes: { data: {} } } }, { cleanup });

  beforeAll(async () => {
    commit(dir, { "tests/seed.sql": "insert 'test-artifact'", "uploads/.keep": "" });
    await startLive(dir, { cleanup });
    await docker("exec", name, "sh", "-c", "until wget -qO- 127.0.0.1/none; do sleep 0.1; done");
  });
  afterAll(async () => {
    for (const undo of cleanups) await undo();
  });

  function runWith(fields, args) {
    write(dir, manifest(fields));
    return run(dir, args);
  }

  test("it is not searched unless that is asked for", async () => {
    const outcome = await runWith({});
    expect(verdictOf(outcome)).toMatch(/^skip: live data is searched only when asked for/);
  });

  test("the run's own files and committed tests are no trace, and the search changes and leaves nothing", async () => {
    const report = "echo '<testsuite><testcase name=\"{slot}\"/></testsuite>' > report.xml";
    const phases = {
      connection: { emit: "{slot}/settings.json" },
      test: { actions: [{ name: "unit", invoke: { run: report }, junit: "report.xml" }] },
    };
    const queries = [
      { http: "app/none" },
      { run: "grep -c {slot} /data/table", service: "app" },
      { run: "find /data -name '*{slot}*'", service: "app" },
    ];
    const outcome = await runWith({ live: { markers: ["test-artifact"], queries }, phases }, [
      "--events",
      "events.ndjson",
    ]);
    const verdict = verdictOf(outcome, dir);
    expect(verdict).toMatch(/^pass: no trace of "SLOT", "test-artifact" in live data: /);
    expect(verdict).toContain(`volume ${name}_data (1 file, 5 B)`);
    expect(verdict).toMatch(/volume [0-9a-f]{64} \(0 files, 0 B\)/);
    expect(verdict).toMatch(/bind \. \(\d+ files, [\d.]+ kB\); query `app\/none` counts 0; .* counts 0; .* counts 0$/);
    expect(outcome.check("liveStackUnmodified").status).toBe("pass");
    expect(await leftovers(outcome.result.slot)).toEqual([]);
  });

  test("the slot or a marker in a volume, a bind, a file's name or a query fails", async () => {
    const plant = `(head -c 200000 /dev/zero; echo {slot}) > /data/big; mkdir /anonymous/of-{slot}; echo planted > /uploads/note`;
    const live = {
      markers: ["planted"],
      queries: [{ http: "live-app/two" }, { run: "echo no such table; exit 2", service: "app" }],
    };
    const phases = {
      test: doing(`docker exec ${name} sh -c "${plant}"`),
      teardown: { assert: [{ type: "live_data_test_artifacts_zero" }] },
    };
    const outcome = await runWith({ live, phases });
    const verdict = verdictOf(outcome, dir);
    expect(verdict).toContain(`volume ${name}_data (2 files, 200.0 kB) holds "SLOT" in big`);
    expect(verdict).toContain('(0 files, 0 B) holds "SLOT" in of-SLOT');
    expect(verdict).toContain('holds "planted" in uploads/note');
    expect(verdict).toContain("query `live-app/two` counts 2");
    expect(verdict).toContain("query `echo no such table; exit 2` gave no count");
    expect(outcome.assertion("live_data_test_artifacts_zero").status).toBe("fail");
    expect(outcome.exitCode).toBe(1);
  });

  test("a live.data path that does not exist is an error", async () => {
    const outcome = await runWith({ live: { data: ["mistyped"] } });
    expect(verdictOf(outcome, dir)).toBe("error: ./mistyped (live.data) does not exist");
  });
});

test("the volumes of a live stack that is down are searched too", async () => {
  const name = unique("live");
  const services = { db: { ...idle, command: "sh -c 'echo planted > /data/row'", volumes: ["data:/data"] } };
  const { dir } = repo(
    { repo: name, live: { markers: ["planted"] } },
    { "compose.yaml": { name, services, volumes: { data: {} } } },
  );
  const compose = await startLive(dir);
  await docker("wait", `${name}-db-1`);
  await compose("down");
  expect(verdictOf(await run(dir))).toBe(`fail: volume ${name}_data (1 file, 8 B) holds "planted" in row`);
});

test("live.data needs no engine, and need not exist where there is no live stack", async () => {
  const data = folder({ "a/rows": "old rows" });
  const { dir } = repo({ live: { data: [data, "absent"], markers: ["new"] } });
  const search = async () => verdictOf(await run(dir, [], { env: noEngine }), dir).replaceAll(data, "DATA");
  expect(await search()).toBe(
    'pass: no trace of "SLOT", "new" in live data: DATA (1 file, 8 B); ./absent (live.data) does not exist',
  );
  writeFileSync(join(data, "a/rows"), "new rows");
  expect(await search()).toBe('fail: DATA (1 file, 8 B) holds "new" in a/rows');
});
