import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findProgram } from "../../../../src/host/programs.js";
import { CATCH_PORT } from "../../../../src/platforms/host/network/private/protocol.js";
import { setupArguments } from "../../../../src/platforms/host/network/private/setup.js";
import { bundle, run, testenv, testenvJson } from "../../../support/cli.js";
import { docker, startLive } from "../../../support/docker.js";
import { engineSocket } from "../../../support/engine-front.js";
import { PLAIN_USER, testenvAsPlainUser } from "../../../support/plain-user.js";
import { freePorts } from "../../../support/ports.js";
import { folder, manifest, unique } from "../../../support/repo.js";
import { box, warnings } from "../../../support/stack.js";
import { isRunning, remains, written } from "../../../support/traces.js";

const MEANS = ["namespace", "container"];
const NAMES = { namespace: "a network namespace", container: "a container" };
const CALL = `printf '#!/bin/sh\\nprintf "Content-Type: text/plain\\r\\n\\r\\n"; wget -qO- http://$QUERY_STRING/\\n' >/tmp/cgi-bin/call; chmod +x /tmp/cgi-bin/call`;
const serving = (who, port = 8080) =>
  `mkdir /tmp/cgi-bin; ${CALL}; echo ${who} >/tmp/who; exec httpd -f -p ${port} -h /tmp`;
/** Answers each datagram. BusyBox's nc has no UDP, so the script runs in realbox. */
const udpEcho = (who) =>
  `const s = require("dgram").createSocket("udp4", (_, from) => s.send("${who}", from.port, from.address)); s.bind(7000)`;

const project = unique("live");
const undo = [];
let given;

const services = (who, names) => {
  const all = {
    api: box(serving(who), { ports: [`${given.api}:8080`] }),
    echo: { image: "realbox:1", command: ["node", "-e", udpEcho(who)], ports: [`${given.udp}:7000/udp`] },
    admin: box(serving(who), { ports: [`${given.admin}:8080`, `${given.metrics}:8081`] }),
  };
  return { services: Object.fromEntries(names.map((name) => [name, all[name]])) };
};

/** A repo whose copy calls itself `who`, beside the live stack. Anyone may write in it. */
function repo(actions, { who = "copy", names = ["api"], launch, files } = {}) {
  const listed = Object.entries(actions).map(([name, it]) => ({ name, ...(it.invoke ? it : { invoke: { run: it } }) }));
  const phases = { launch: { compose: "compose.yaml", ...launch }, test: { policy: "run-all", actions: listed } };
  const dir = folder({ "compose.yaml": services(who, names), ...manifest({ live: { project }, phases }), ...files });
  for (const path of [dir, join(dir, ".testenv")]) chmodSync(path, 0o777);
  return dir;
}

const forcing = (means) => ({ env: { TESTENV_HOST_NETWORK: means } });
const fetched = async (port) => (await (await fetch(`http://127.0.0.1:${port}/who`)).text()).trim();
const inspected = (format, name) =>
  docker("inspect", "-f", `{{range .NetworkSettings.Networks}}{{.${format}}}{{end}}`, name);

/** The relay, the agent and the launchers name the run's scratch folder in their arguments. */
async function programsOf(slot) {
  const { stdout } = await execa("ps", ["-eo", "args"]);
  return stdout.split("\n").filter((line) => line.includes(`testenv-${slot}/`));
}

beforeAll(async () => {
  const cleanup = (step) => undo.unshift(step);
  const [api, admin, metrics, udp, closed] = await freePorts(5, { cleanup });
  given = { api, admin, metrics, udp, closed };
  const host = createServer(async ({ url }, reply) =>
    reply.end(url.startsWith("/call/") ? await fetched(url.slice(6)).catch(String) : "host"),
  );
  await once(host.listen(0, "127.0.0.1"), "listening");
  cleanup(() => host.close());
  const outside = unique("outside");
  const script = `${udpEcho("outside")}; require("http").createServer((_, s) => s.end("outside")).listen(${api})`;
  cleanup(() => docker("rm", "-f", outside));
  await Promise.all([
    docker("run", "-d", "--name", outside, "realbox:1", "node", "-e", script),
    startLive(folder({ "compose.yaml": services("live", ["api", "echo", "admin"]) }, { cleanup }), {
      args: ["-p", project],
      cleanup,
    }),
  ]);
  Object.assign(given, {
    host: host.address().port,
    outside: await inspected("IPAddress", outside),
    gateway: await inspected("Gateway", outside),
    liveContainer: await inspected("IPAddress", `${project}-api-1`),
    liveGateway: await inspected("Gateway", `${project}-api-1`),
  });
});

afterAll(async () => {
  for (const step of undo) await step();
});

describe.each(MEANS)("in a %s", (means) => {
  test.each(["the caller", "an ordinary user"])(
    "a suite of %s reaches the copy, and all else but live",
    async (user) => {
      const files = {
        "given.json": JSON.stringify(given),
        "suite.cjs": readFileSync(join(import.meta.dirname, "private-suite.cjs")),
      };
      const dir = repo(
        {
          suite: { invoke: { run: "umask 027; node suite.cjs", env: { NODE_TEAM: "a b" } } },
          streams: {
            invoke: { run: "cat; seq 200000 | tail -n 1; echo bad >&2; exit 7" },
            expect: { exitCode: 7, contains: "200000" },
          },
          killed: { invoke: { run: "kill -USR1 $$" }, expect: { exitCode: 138 } },
          slow: { invoke: { run: "setsid sleep 600 & echo $! >pids; echo $$ >>pids; sleep 600" }, timeout: 5 },
          ended: "for pid in $(cat pids); do while ps -o state= -p $pid | grep -qv Z; do sleep 0.1; done; done",
        },
        { names: ["api", "echo"], files },
      );
      const plain = user === "an ordinary user";
      const { stdout, all } = await (plain ? testenvAsPlainUser : testenv)(dir, ["run", "--json"], forcing(means));
      const result = JSON.parse(stdout);
      const statuses = Object.fromEntries(result.actions.map(({ name, status }) => [name, status]));
      expect(statuses, all).toEqual({ suite: "pass", streams: "pass", killed: "pass", slow: "fail", ended: "pass" });
      const switched = plain && PLAIN_USER !== process.getuid();
      const ids = switched ? [PLAIN_USER, statSync(await engineSocket()).gid] : [process.getuid(), process.getgid()];
      expect(JSON.parse(readFileSync(join(dir, "found.json"), "utf8"))).toEqual({
        ...Object.fromEntries(
          ["localhost", "ipv4", "ipv6", "bridge", "liveBridge", "name", "udp", "udpByName"].map((way) => [way, "copy"]),
        ),
        live: ["ECONNREFUSED", "ECONNREFUSED", "reset"],
        liveOnlyByLoopback: "ECONNREFUSED",
        ownServer: "receiver",
        liveContainer: "reset",
        closed: ["ECONNREFUSED", "ECONNREFUSED"],
        hostListener: "host",
        outside: "outside",
        outsideUdp: "outside",
        calledBack: "receiver",
        fromContainer: "receiver",
        online: true,
        identity: [...ids, dir, "a b", 0o027],
        started: "ok",
      });
      expect(
        warnings({ result })
          .filter((text) => text.includes("kept from"))
          .sort(),
      ).toEqual(
        [
          ...[given.admin, given.metrics].map(
            (port) =>
              `a command was kept from port ${port}, which belongs to the live container ${project}-admin-1. To allow it, add "host-port:${port}" to share`,
          ),
          `a command was kept from port 8080 of ${given.liveContainer}, which belongs to the live container ${project}-api-1. To allow it, write isolate: false beside the command's run`,
        ].sort(),
      );
      expect(stdout).toContain(`a private network (${NAMES[means]})`);
      expect([...(await remains(result.slot)), ...(await programsOf(result.slot))]).toEqual([]);
    },
  );

  test("processes outlive up, later commands share their network, and another run sees none of it", async () => {
    const [port] = await freePorts(1);
    const proxy = `require("http").createServer(async (_, s) => s.end(await (await fetch("http://127.0.0.1:${given.api}/who")).text())).listen(${port})`;
    const launch = { processes: { web: { run: "node proxy.cjs &" } } };
    const through = (who) => ({
      invoke: { run: `until curl -fs localhost:${port}; do sleep 0.1; done` },
      expect: { contains: who },
    });
    const [first, second] = ["first", "second"].map((who) =>
      repo({ through: through(who) }, { who, launch, files: { "proxy.cjs": proxy } }),
    );
    const { json: kept, all } = await testenvJson(first, ["up"], forcing(means));
    try {
      expect(kept.slot, all).toBeDefined();
      await expect.poll(() => fetched(port).catch(String)).toBe("first");
      const exits = await Promise.all([testenv(first, ["test"]), testenv(second, ["run"], forcing(means))]);
      expect(
        exits.map(({ exitCode }) => exitCode),
        exits.map(({ all }) => all).join("\n"),
      ).toEqual([0, 0]);
      // The terminal, its input and the interrupt key.
      const script =
        'test -t 0 -a -t 1 && trap "echo interrupted >said; exit 5" INT && echo >ready && read line && echo $line >typed; while :; do sleep 0.2; done';
      const command = `exec '${process.execPath}' '${bundle}' test -- sh -c '${script}'`;
      const terminal = execa("script", ["-qec", command, "/dev/null"], { cwd: first, reject: false });
      await written(first, "ready");
      terminal.stdin.write("hello\n");
      expect(await written(first, "typed")).toBe("hello");
      terminal.stdin.write("\x03");
      expect(await written(first, "said")).toBe("interrupted");
      await terminal;
    } finally {
      await testenv(first, ["down"]);
    }
    expect([...(await remains(kept.slot)), ...(await programsOf(kept.slot))]).toEqual([]);
    await expect(fetched(port)).rejects.toThrow("fetch failed");
  });

  test("a server that a command has detached ends when the run gets SIGTERM", async () => {
    const dir = repo({ unused: "true" });
    const running = testenv(
      dir,
      ["run", "--", "sh", "-c", "setsid sh -c 'echo $$ >pid; exec sleep 600' & sleep 600"],
      forcing(means),
    );
    const pid = Number(await written(dir, "pid"));
    running.kill("SIGTERM");
    await running;
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test("nothing outlives kill -9", async () => {
    const dir = repo({ waits: "echo $TESTENV_SLOT $$ >started; exec sleep 600" });
    const running = testenv(dir, ["run"], forcing(means));
    const [slot, pid] = (await written(dir, "started")).split(" ");
    expect((await programsOf(slot)).length).toBeGreaterThanOrEqual(2);
    running.kill("SIGKILL");
    await running;
    await expect
      .poll(async () => [...(await remains(slot)), ...(await programsOf(slot))], { timeout: 90_000 })
      .toEqual([]);
    expect(isRunning(Number(pid))).toBe(false);
  });
});

test.each(["iptables-restore", "nft"])("%s sends what is for another machine to the catch port", async (name) => {
  const env = { PATH: `${process.env.PATH}:/usr/sbin:/sbin`, XTABLES_LOCKFILE: "/dev/null" };
  const [unshare, ip, firewall] = ["unshare", "ip", name].map((file) => findProgram({ file, env }));
  const script = `const net = require("net"), udp = require("dgram").createSocket("udp4");
    const say = (socket) => socket.end(socket.localAddress + ":" + socket.localPort + " ");
    for (const port of [80, ${CATCH_PORT}]) net.createServer(say).listen(port, "0.0.0.0");
    udp.on("message", (text) => process.stdout.write(text, () => process.exit())).bind(${CATCH_PORT}, "127.0.0.1", async () => {
      for (const host of ["127.0.0.1", "192.0.2.1"]) process.stdout.write((await net.connect(80, host).toArray()).join(""));
      require("dgram").createSocket("udp4").send("datagram", 80, "192.0.2.1");
    });`;
  const setup = await setupArguments({ unshare, ip, firewall }, "/etc/hosts");
  const { stdout } = await execa(unshare, ["--map-root-user", ...setup, process.execPath, "-e", script], { env });
  expect(stdout).toBe(`127.0.0.1:80 192.0.2.1:${CATCH_PORT} datagram`);
});

describe("the choice of means", () => {
  const reaching = () => ({
    api: { invoke: { run: `curl -fsS localhost:${given.api}/who` }, expect: { contains: "copy" } },
  });

  test("falls to a container where no namespace can be made, as plan foretells", async () => {
    const real = (await execa("sh", ["-c", "command -v unshare"])).stdout;
    // It works only in the container, which has a lock file of its own.
    const unshare = `#!/bin/sh\n[ "$XTABLES_LOCKFILE" = /xtables.lock ] && exec ${real} "$@"\necho "unshare: Operation not permitted" >&2; exit 1\n`;
    const dir = repo(reaching(), { files: { "bin/unshare": unshare } });
    const options = { env: { PATH: `${dir}/bin:${process.env.PATH}` } };
    expect((await testenv(dir, ["plan"], options)).all).toContain("a private network (a container)");
    const { exitCode, check, all } = await run(dir, [], options);
    expect(exitCode, all).toBe(0);
    expect(check("hostCommandsIsolated").detail).toContain("a private network (a container)");
  });

  test("forced to listen, refuses the command", async () => {
    const message =
      /cannot be kept to the copy on localhost:\d+.*\(listen: the live container \S+ listens on port \d+\)/;
    const dir = repo({ touch: "touch ran" });
    const { exitCode, check } = await run(dir, [], forcing("listen"));
    expect(check("hostCommandsIsolated")).toMatchObject({ status: "skip", detail: expect.stringMatching(message) });
    expect([exitCode, existsSync(join(dir, "ran"))]).toEqual([1, false]);
  });

  test("forced to an unknown means, starts nothing", async () => {
    const dir = repo({ nothing: "true" });
    const { exitCode, stderr } = await testenv(dir, ["run"], forcing("tunnel"));
    expect(stderr).toContain('TESTENV_HOST_NETWORK is "tunnel", which names no means');
    expect([exitCode, existsSync(join(dir, ".testenv/runs"))]).toEqual([2, false]);
  });

  test("with none, the check does not pass", async () => {
    const { check } = await run(repo({ nothing: "true" }), [], forcing("none"));
    const detail = "ports are not guarded (TESTENV_HOST_NETWORK=none)";
    expect(check("hostCommandsIsolated")).toMatchObject({ status: "skip", detail });
  });

  test("a setup step does not reach the copy of a run that listens on the stack's port", async () => {
    const [port] = await freePorts(1);
    const compose = { services: { api: box(serving("first"), { ports: [`${port}:8080`] }) } };
    const stack = (phases) =>
      folder({ "compose.yaml": compose, ...manifest({ phases: { launch: { compose: true }, ...phases } }) });
    const acting = (run) => ({ test: { actions: [{ name: "acts", invoke: { run } }] } });
    const first = stack(acting("echo yes >started; until [ -e done ]; do sleep 0.1; done"));
    const running = testenv(first, ["run"], forcing("listen"));
    await written(first, "started");
    await expect.poll(() => fetched(port).catch(String)).toBe("first");
    const second = stack({
      setup: { steps: [{ run: `curl -s localhost:${port}/who >got; echo $? >>got` }] },
      ...acting("true"),
    });
    const { all } = await testenv(second, ["run"]);
    writeFileSync(join(first, "done"), "");
    await running;
    expect(readFileSync(join(second, "got"), "utf8"), all).toBe("7\n");
  });
});

test.each([...MEANS, ""])("a Makefile's reset leaves the files of a live database that is down (%s)", async (means) => {
  const dir = folder({
    "compose.yaml": { services: { db: box("sleep 600", { volumes: ["./data:/data"] }) } },
    ".gitignore": "data\n",
    "data/pgdata/PG_VERSION": "15\n",
  });
  const reset = "rm -rf data/* && touch data/new && ls data >seen";
  const { exitCode, all } = await testenv(dir, ["run", "--", "sh", "-c", reset], forcing(means));
  expect(exitCode, all).toBe(0);
  expect(readFileSync(join(dir, "seen"), "utf8")).toBe("new\n");
  expect(readdirSync(join(dir, "data"), { recursive: true })).toEqual(["pgdata", "pgdata/PG_VERSION"]);
});
