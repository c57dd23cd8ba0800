import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { run, testenv, testenvJson } from "../../support/cli.js";
import { docker, leftovers, startLive } from "../../support/docker.js";
import { freePorts } from "../../support/ports.js";
import { commit, unique } from "../../support/repo.js";
import { box, SERVE, stackRepo, stoppedAt } from "../../support/stack.js";

const sh = (script, more) => ({ invoke: { run: `set -e\n${script}` }, ...more });
const prints = (script, text, more) => sh(`test "$(${script})" = "${text}"`, more);

/** The actions that did not pass, with what they said. */
const failures = ({ actions }) => actions.filter(({ status }) => status === "fail" || status === "error");

/** A stack with all that `-p` leaves shared: a built tag, a named volume, a container's name and a subnet. */
function shop(name, subnet, port) {
  const volumes = ["uploads:/data"];
  const api = { build: ".", image: `${name}/api:dev`, command: ["sh", "-c", SERVE], init: true, volumes };
  return {
    name,
    services: {
      db: box(SERVE, { init: true, container_name: `${name}-db`, restart: "always", ports: [`${port}:8080`] }),
      api: {
        ...api,
        depends_on: ["db"],
        extra_hosts: ["host.docker.internal:host-gateway"],
        environment: { MODE: "${MODE:-dev}" },
      },
      tool: box("cat /data/note", { profiles: ["tools"], depends_on: ["db"], volumes }),
      root: box("true", { profiles: ["root"], privileged: true }),
    },
    networks: { default: { ipam: { config: [{ subnet }] } } },
    volumes: { uploads: { name: `${name}-uploads` } },
  };
}

const SHOP_FILES = { Dockerfile: "FROM testbox:1\nCOPY version /\n", version: "live" };
const NOTE_DB = "docker compose ps -q db >db.id";
const SAME_DB = prints("docker compose ps -q db", "$(cat db.id)");

test("a script's Compose commands act on the copy, however they are spelt, and live keeps all it has", async () => {
  const [name, [port]] = [unique("shop"), await freePorts(1)];
  const dir = stackRepo(shop(name, "10.31.7.0/24", port), {
    files: {
      ...SHOP_FILES,
      Makefile:
        "test:\n\tdocker compose down -v -t0\n\tdocker compose up -d --wait\n\tdocker compose exec -T api test ! -e /data/note\n\tdocker compose down -v -t0\n",
      "compose.test.yml": {
        services: { tests: box("cat /data/note", { depends_on: ["db"], volumes: ["uploads:/data"] }) },
      },
      "extends.yml": {
        services: {
          db: { extends: { file: "compose.yaml", service: "db" } },
          sut: { extends: { file: "compose.yaml", service: "api" } },
        },
        volumes: { uploads: null },
        networks: { default: { ipam: { config: [{ subnet: "10.31.7.0/24" }] } } },
      },
      "sub/include.yml": {
        include: ["../compose.yaml"],
        services: { sut: { image: `${name}/api:dev`, depends_on: ["db"] } },
      },
      "test.env": "MODE=test\n",
      "other/compose.yaml": { services: { other: box("echo other") } },
      "sub/keep": "",
    },
    phases: {
      setup: {
        steps: [
          {
            run: `docker compose run --rm api sh -c 'echo seeded >/data/note' && docker compose exec -T db sh -c 'echo copy >/www/version' && ${NOTE_DB}`,
          },
        ],
      },
    },
    actions: {
      build: prints("docker compose run --rm api cat /version", "branch"),
      "named file and project": prints(
        `docker compose -p ${name} -f compose.yaml exec -T api cat /data/note`,
        "seeded",
      ),
      "subfolder, old spelling, profile": prints("cd sub && docker-compose run --rm tool", "seeded"),
      "extra file": prints("docker compose -f compose.yaml -f compose.test.yml run --rm tests", "seeded"),
      extends: prints("docker compose -f extends.yml run --rm --no-deps sut cat /version | tail -1", "branch"),
      include: prints("docker compose -p ci -f sub/include.yml run --rm sut cat /version", "branch"),
      "the files' names": prints(
        `docker exec ${name}-db cat /www/version; docker run --rm --network ci_default -v ${name}-uploads:/data ${name}/api:dev cat /data/note /version`,
        "copy\nseeded\nbranch",
      ),
      "env file": prints("docker compose --env-file test.env run --rm api sh -c 'echo $MODE'", "test"),
      "stdin and exit code": prints("echo in | docker compose run --rm api sh -c 'cat; exit 7' || echo $?", "in\n7"),
      port: prints("docker compose port db 8080", "127.0.0.1:{db_port}"),
      "the host's name": prints(`docker compose run --rm api wget -qO- host.docker.internal:${port}/version`, "copy"),
      up: sh("docker compose up -d --wait"),
      "nothing was recreated": SAME_DB,
      "other files": prints("cd other && docker compose run --rm other", "other"),
      "no model is left": sh(`sleep 0.5; ! ls "$(dirname "$(command -v docker)")" | grep json`),
      make: sh("make test"),
    },
  });
  commit(dir);
  const live = await startLive(dir);
  onTestFinished(() => docker("rmi", "-f", `${name}/api:dev`));
  await live("exec", "-T", "api", "touch", "/data/precious");
  commit(dir, { version: "branch" });

  const ran = await run(dir);
  expect([failures(ran.result), stoppedAt(ran)]).toEqual([[], undefined]);
  expect((await live("run", "--rm", "api", "sh", "-c", "cat /version; ls /data")).stdout).toBe("liveprecious");
  expect(await leftovers(ran.result.slot)).toEqual([]);
});

test("files cross a bind both ways, live's stay as they are, and `down` keeps the logs", async () => {
  const app = box(`echo app-started; ${SERVE}`, { init: true, working_dir: "/app", volumes: [".:/app"] });
  const tool = box("cat /gen/made.js >/out/any.txt", { profiles: ["tools"], volumes: ["./gen:/gen:ro", "./out:/out"] });
  const inApp = (script) => `docker compose exec -T app sh -ec '${script}'`;
  const report = '<testsuite><testcase name="fresh"/></testsuite>';
  const dir = stackRepo(
    { name: unique("files"), services: { app, tool } },
    {
      files: {
        ".gitignore": "dist\ncoverage\n*.xml\nuploads/*\n!.gitkeep\n*.sqlite3\n",
        "dist/app.js": "old",
        "dist/gone.js": "old",
        "coverage/index.html": "old",
        "out.xml": '<testsuite><testcase name="stale"/></testsuite>',
        "uploads/.gitkeep": "",
        "tracked.txt": "mine",
      },
      actions: {
        in: prints(
          `rm -r dist; mkdir dist; echo new >dist/app.js; echo x >uploads/live.png; echo x >live.sqlite3; ${inApp("cat dist/*; ls uploads; test ! -e live.sqlite3")}`,
          "new",
        ),
        out: sh(
          `docker compose run --rm app sh -c 'echo "${report.replaceAll('"', '\\"')}" >out.xml; echo new >coverage/index.html; echo kept >shot.png; echo a >result.txt'; echo edited >result.txt; grep new coverage/index.html`,
          { junit: "out.xml", artifacts: "shot.png" },
        ),
        "not over live's": sh(
          `${inApp("for f in tracked.txt dist/app.js uploads/test.png store.json new.js report.txt; do echo test >$f; done")}; ls report.txt; ! ls uploads/test.png && ! ls store.json && ! ls new.js`,
        ),
        build: sh("mkdir -p later; echo built >later/app.js"),
        "service: after a build": { invoke: { service: "app", run: "grep built later/app.js" } },
        up: prints("mkdir -p gen; echo made >gen/made.js; docker compose up tool >&2; cat out/any.txt", "made"),
        down: sh("docker compose down -t0"),
      },
    },
  );
  commit(dir);
  await startLive(dir);
  const ran = await run(dir);
  expect([failures(ran.result), stoppedAt(ran)]).toEqual([[], undefined]);
  expect(ran.result.actions[1]).toMatchObject({ tests: [{ name: "fresh" }], artifacts: [expect.anything()] });
  expect(ran.stderr).toContain("./tracked.txt, ./uploads/test.png stays in the run's copy");
  const read = (file) => existsSync(join(dir, file)) && readFileSync(join(dir, file), "utf8").trim();
  expect(["tracked.txt", "dist/app.js", "out.xml", "report.txt", "out"].map(read)).toEqual([
    "mine",
    "new",
    report,
    false,
    false,
  ]);
  expect(read("result.txt")).toBe("edited");
  expect(read(`.testenv/runs/${ran.result.slot}/logs/app.log`)).toBe("app-started");
});

test("it holds on a kept stack and with no stack, and a hazard is refused with its share line", async () => {
  const [port] = await freePorts(1);
  const dir = stackRepo(shop(unique("shop"), "10.31.8.0/24", port), {
    files: SHOP_FILES,
    phases: { connection: { steps: [{ run: NOTE_DB }] } },
    actions: {
      run: sh("docker compose run --rm api touch /data/note; docker compose run --rm tool"),
      same: SAME_DB,
      hazard: sh("docker compose run --rm root"),
      bypass: sh("PATH=${PATH#*:} docker compose run --rm --no-deps root"),
      alone: prints("docker compose run --rm api wget -qO- db:8080/health | tail -1", "ok", { needsStack: false }),
    },
  });
  const alone = await run(dir, ["--only", "alone"]);
  expect(alone.result.verdict, alone.stderr).toBe("pass");
  expect(await leftovers(alone.result.slot)).toEqual([]);

  onTestFinished(() => testenv(dir, ["down"]));
  expect((await testenv(dir, ["up"])).exitCode).toBe(0);
  const failed = failures((await testenvJson(dir, ["test"])).json);
  expect(failed.map(({ name }) => name)).toEqual(["hazard", "bypass"]);
  expect(failed[1].actual).toContain("compose.yaml as written");
  expect(JSON.stringify(failed)).toContain('share: [\\"root:privileged\\"]');
});

test("a one-off is hardened and behind the egress proxy, before the launch too", async () => {
  const token = unique("token-value-");
  // Docker 20.10 gives a closed network a default route too, to an address that nobody has.
  const gateway = 'ping -c1 -W1 $(ip route | grep default | cut -d" " -f3) 2>&1 | grep "bytes from"';
  const look = (file) =>
    `docker compose run --rm tool sh -c 'echo $TOKEN; ${gateway}; grep NoNewPrivs /proc/1/status; wget -qO- db:8080/health' >${file}`;
  const services = {
    db: box(SERVE, {
      init: true,
      ports: ["8080"],
      healthcheck: { test: "wget -qO- 127.0.0.1:8080/health", interval: "200ms" },
    }),
    tool: box("true", {
      profiles: ["tools"],
      depends_on: { db: { condition: "service_healthy" } },
      environment: ["TOKEN"],
    }),
  };
  const egress = { allow: ["api.example.com"], credentials: [{ secret: "TOKEN", hosts: ["api.example.com"] }] };
  const dir = stackRepo(
    { services },
    {
      requires: { secrets: ["TOKEN"] },
      phases: {
        setup: { steps: [{ run: look("early") }] },
        launch: { compose: "compose.yaml", egress, hardening: { noNewPrivileges: true } },
      },
      actions: {
        late: sh(`${NOTE_DB}; ${look("late")}`),
        same: SAME_DB,
        port: prints("docker compose port db 8080", "127.0.0.1:{db_port}"),
        again: sh("docker compose down -v -t0 --remove-orphans; docker compose up -d --wait"),
        reached: { invoke: { http: "db/health" } },
      },
    },
  );
  const ran = await run(dir, [], { env: { TOKEN: token, TESTENV_GATE_IMAGE: "realbox:1" } });
  expect([failures(ran.result), stoppedAt(ran)]).toEqual([[], undefined]);
  for (const file of ["early", "late"]) {
    const seen = readFileSync(join(dir, file), "utf8");
    expect(seen).toMatch(/^testenv-placeholder-.*NoNewPrivs:\s+1\nok/s);
    expect(seen).not.toContain("bytes from");
  }
  expect(await leftovers(ran.result.slot)).toEqual([]);
});
