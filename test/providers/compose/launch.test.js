import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../../support/cli.js";
import { folder, unique } from "../../support/repo.js";
import { box, SERVE, stackRepo } from "../../support/stack.js";

const env = { GREETING: "from the environment" };
const check = { test: "wget -qO- http://127.0.0.1:8080/health", interval: "500ms", retries: 100 };
const shared = { volumes: ["shared:/shared"] };
const on = (condition, ...services) => Object.fromEntries(services.map((name) => [name, { condition }]));

/** What each service printed under `docker compose up --wait` and under testenv; or that the stack did not come up. */
async function bothWays(compose, files) {
  // In one folder, the plain copy would be the run's live stack.
  const [dir, cwd] = [stackRepo(compose, { files }), stackRepo(compose, { files })];
  const project = unique("plain");
  const plain = (...args) => execa("docker", ["compose", "-p", project, ...args], { cwd, env, reject: false });
  onTestFinished(() => plain("down", "-v", "-t", "0"));
  const [up, ran] = await Promise.all([plain("up", "--wait"), run(dir, [], { env })]);
  const services = Object.keys(compose.services).filter((name) => !compose.services[name].profiles);
  const logs = async (read) =>
    Object.fromEntries(
      await Promise.all(services.map(async (name) => [name, stripVTControlCharacters(await read(name)).trim()])),
    );
  return {
    theirs: up.failed ? "down" : await logs(async (name) => (await plain("logs", "--no-log-prefix", name)).stdout),
    ours: ran.failed ? "down" : await logs((name) => readFileSync(join(ran.folder, "logs", `${name}.log`), "utf8")),
    said: `${up.stderr}\n${ran.stderr}`,
  };
}

/** Hooks came with Compose 2.30. Some earlier builds accept them and run none. */
async function composeHasHooks() {
  const cwd = folder({ "compose.yaml": { services: { a: box("true", { post_start: [{ command: "true" }] }) } } });
  return !(await execa("docker", ["compose", "config"], { cwd, reject: false })).failed;
}

test("every service finds at its start what it finds under Compose", async () => {
  const hook = (await composeHasHooks()) && { post_start: [{ command: ["sh", "-c", "sleep 1; touch /shared/hook"] }] };
  const { ours, theirs, said } = await bothWays(
    {
      services: {
        db: box(`sleep 1; ${SERVE}`, { healthcheck: check, networks: ["default", "back"] }),
        migrate: box("wget -qO- db:8080/health && sleep 1 && touch /shared/migrated", {
          depends_on: on("service_healthy", "db"),
          networks: ["back"],
          ...shared,
        }),
        // Fails far more often than `retries` allows, but inside its start period.
        slow: box(`sleep 2; touch /shared/slow; ${SERVE}`, {
          healthcheck: { ...check, retries: 1, start_period: "100s" },
          ...shared,
        }),
        twin: box(`if mkdir /shared/twin1 2>&-; then :; else sleep 2; mkdir /shared/twin2; fi; ${SERVE}`, {
          healthcheck: check,
          deploy: { replicas: 2 },
          ...shared,
        }),
        hooked: box(SERVE, { ...hook, ...shared }),
        none: box("exit 1", { deploy: { replicas: 0 } }),
        absent: box("exit 1", { profiles: ["extra"] }),
        app: box(`ls /shared; cat /inline; tr a-z A-Z </run/secrets/greeting; cat /etc/file; echo $PRICE; ${SERVE}`, {
          depends_on: {
            ...on("service_completed_successfully", "migrate"),
            ...on("service_healthy", "slow", "twin"),
            ...on("service_started", "hooked"),
            absent: { condition: "service_healthy", required: false },
          },
          environment: { PRICE: "$$5" },
          configs: ["inline", { source: "file", target: "/etc/file" }],
          secrets: ["greeting"],
          healthcheck: check,
          ...shared,
        }),
        beside: box("wget -qO- 127.0.0.1:8080/health; exec sleep 3600", {
          network_mode: "service:db",
          depends_on: on("service_healthy", "db"),
        }),
        // The volume is filled from the image of a container that is created after the reader's.
        reader: box(`cat /site/health; ${SERVE}`, { volumes: ["site:/site"] }),
        filler: box(SERVE, { volumes: ["site:/www"], depends_on: ["reader", "app"] }),
      },
      networks: { back: {} },
      volumes: { shared: {}, site: {} },
      configs: { inline: { content: "inline\n" }, file: { file: "file.txt" } },
      secrets: { greeting: { environment: "GREETING" } },
    },
    { "file.txt": "\nfrom a file\n" },
  );
  expect(ours, said).toEqual(theirs);
  const found = "migrated slow twin1 twin2 inline FROM THE ENVIRONMENT from a file $5";
  expect(ours.app.replaceAll("\n", " ")).toContain(found);
  expect(ours).toMatchObject({ migrate: "ok", beside: "ok", reader: "ok" });
});

test.each([
  ["a one-shot that is waited for fails", box("exit 2"), "service_completed_successfully"],
  ["a service that must be healthy exits 0", box("true", { healthcheck: check }), "service_healthy"],
])("the stack stays down, as under Compose, when %s", async (_, first, condition) => {
  const services = { first, second: box(SERVE, { depends_on: on(condition, "first") }) };
  expect(await bothWays({ services })).toMatchObject({ ours: "down", theirs: "down" });
});

test("with stopGrace a service gets to flush to what it depends on, and without it is just removed", async () => {
  const hook = (await composeHasHooks()) && { pre_stop: [{ command: "sh -c 'echo $$0 >/said' hook" }] };
  const flush =
    "trap 'sleep 1; cat /said 2>&-; wget -qO- db:8080/health; exit' TERM; httpd -p 8080; while :; do sleep 0.1; done";
  const services = { db: box(SERVE, { init: true }), app: box(flush, { depends_on: ["db"], ...hook }) };
  const logWith = async (stopGrace) => {
    const ran = await run(stackRepo({ services }, { phases: { launch: { compose: { stopGrace } } } }));
    return readFileSync(join(ran.folder, "logs/app.log"), "utf8");
  };
  expect(await Promise.all([logWith(60), logWith(undefined)])).toEqual([hook ? "hook\nok\n" : "ok\n", ""]);
});
