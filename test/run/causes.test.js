import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { run } from "../support/cli.js";
import { folder, root, unique } from "../support/repo.js";
import { box, SERVE, stackRepo, warnings } from "../support/stack.js";

const printed = (name) => readFileSync(join(root, "test/result/output", `${name}.txt`), "utf8");

test("a failure shows the cause from each service that crashed or logged an error meanwhile", async () => {
  const reads = { volumes: ["./output:/output:ro"] };
  const idle = (first, more) => box(`${first}; exec sleep 1000`, { ...reads, ...more });
  const say = (service, text) => `docker exec {project}-${service}-1 sh -c '${text} >/proc/1/fd/1'`;
  const services = {
    api: box(`echo 'ERROR: long ago'; ${SERVE}`, { ports: ["8080"] }),
    mailer: idle("true"),
    chatty: idle("echo 'ERROR: long ago'"),
    worker: box("until [ -e /die ]; do sleep 0.1; done; cat /output/java; exit 1", {
      ...reads,
      healthcheck: { test: "true", interval: "1s" },
    }),
  };
  const meanwhile = [
    say("mailer", "cat /output/rails"),
    say("chatty", "echo all is well"),
    "docker exec {project}-worker-1 touch /die; docker wait {project}-worker-1",
  ];
  const sequence = [
    { name: "meanwhile", invoke: { run: meanwhile.join("\n") } },
    { name: "order", invoke: { http: "api/order" } },
  ];
  const failure = `<testsuite><testcase name="x"><failure><![CDATA[${printed("java").repeat(2).replace("five", "six")}${"\tat org.junit.Runner.run(Runner.java:1)\n".repeat(60)}]]></failure></testcase></testsuite>`;
  const dir = stackRepo(
    { services },
    {
      files: { "output/rails": printed("rails-request"), "output/java": printed("java"), "report.xml": failure },
      actions: {
        order: { invoke: { sequence } },
        command: { invoke: { run: "cat output/rails; exit 1" } },
        suite: { invoke: { run: "cp report.xml junit.xml" }, junit: "junit.xml" },
      },
    },
  );
  const ran = await run(dir);
  const [rails, java] = [expect.stringContaining("NoMethodError"), expect.stringContaining('string: "five"')];
  expect(ran.action("order").otherLogs, ran.stderr).toEqual([
    { service: "worker", text: java },
    { service: "mailer", text: rails },
  ]);
  expect(ran.action("order").logTail.service).toBe("api");
  expect(ran.action("command")).toMatchObject({ actual: rails, otherLogs: [{ service: "worker" }] });
  expect(ran.action("suite").tests[0].actual).toEqual(java);
  expect(ran.action("service worker does not crash")).toMatchObject({
    logTail: { text: java },
    failure: { text: java },
  });
});

test("the recipe keeps coverage that is written on exit, and a warning says why nothing else was", async () => {
  const [, text] = /## Coverage.*?```yaml\n(.*?)```/s.exec(readFileSync(join(root, "docs/recipes.md"), "utf8"));
  const recipe = { ...parse(text), repo: unique("repo") };
  const { launch, test: tests, teardown } = recipe.phases;
  launch.compose.stopGrace = 5;
  tests.actions[0].artifacts = "coverage";
  Object.assign(teardown.artifacts, { killed: "/coverage", wbe: "x" });
  const server = `process.on("SIGTERM", () => process.exit());
    require("http").createServer(function answer(_, to) { to.end() }).listen(80);`;
  const services = {
    web: { image: "realbox:1", command: "node /app.js", ports: ["80"], volumes: ["./app.js:/app.js:ro"] },
    killed: box("exec sleep 1000", { stop_signal: "SIGKILL" }),
  };
  const ran = await run(folder({ ".testenv/manifest.yaml": recipe, "compose.yaml": { services }, "app.js": server }));
  const { artifacts } = ran.phase("teardown");
  expect(artifacts, ran.stderr).toEqual([expect.stringMatching(/^artifacts\/teardown\/web\/tmp\/coverage\/.*json$/)]);
  const covered = JSON.parse(readFileSync(join(ran.folder, artifacts[0]), "utf8")).result;
  const { functions } = covered.find(({ url }) => url === "file:///app.js");
  expect(functions.find(({ functionName }) => functionName === "answer").ranges[0].count).toBe(1);
  expect(warnings(ran)).toEqual([
    "no file matches artifacts: coverage. Files that a service writes on exit belong in teardown.artifacts",
    expect.stringMatching(/^teardown.artifacts kept nothing of killed: no file matches \/coverage\. .* was killed/),
    expect.stringMatching(/^teardown.artifacts kept nothing of wbe: the stack has no such service.*"web"/),
  ]);
});

test("services share one warning, and variables that name a moved port get none", async () => {
  const environment = Object.fromEntries([..."ABCDEFGHI"].map((name) => [name, "http://localhost:18471"]));
  const service = (more) => box(SERVE, { environment, external_links: ["elsewhere"], ...more });
  const services = { a: service({ ports: ["18471:8080"] }), b: service() };
  const ran = await run(stackRepo({ services }, { phases: { teardown: { artifacts: { a: "/coverage" } } } }));
  expect(warnings(ran)).toEqual([
    "a, b: the link to elsewhere is dropped: that container is not the run's",
    expect.stringMatching(/kept nothing of a: .* still running: .* set launch.compose.stopGrace$/),
  ]);
});
