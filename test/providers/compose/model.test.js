import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execaSync } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { run, testenv, testenvJson } from "../../support/cli.js";
import { docker, leftovers } from "../../support/docker.js";
import { commit, folder, manifest, unique, write } from "../../support/repo.js";

const web = { image: "testbox:1", command: "httpd -f -p 80 -h /www" };
const get = (http) => ({ name: http, invoke: { http }, expect: { contains: "ok" } });
const inside = (service, command) => ({ name: command, invoke: { service, run: command } });
const repo = (compose, actions, more) =>
  manifest({ ...more, phases: { launch: { compose }, test: { policy: "run-all", actions } } });

test("default files, an inline override, include, extends, profiles, replicas and a shared network all come through", async () => {
  const dir = folder({
    "compose.yaml": {
      include: ["parts/side.yaml"],
      services: {
        web: { extends: { file: "parts/base.yaml", service: "base" }, ports: ["8080:80"], secrets: ["token"] },
        many: { ...web, ports: ["8081-8082:80"], deploy: { replicas: 2 } },
        guest: { image: "testbox:1", command: "httpd -f -p 81 -h /www", network_mode: "service:web" },
        tool: { image: "testbox:1", command: "false", profiles: ["tools"] },
        never: { image: "absent", profiles: ["other"] },
      },
      secrets: { token: { environment: "TOKEN" } },
    },
    "compose.override.yaml": {
      services: { web: { ports: ["18080:80"], environment: { SITE: "${SITE}", NAME: "${COMPOSE_PROJECT_NAME}" } } },
    },
    "parts/base.yaml": { services: { base: { ...web, env_file: "base.env" } } },
    "parts/base.env": "FROM_FILE='a$b'\n",
    "parts/side.yaml": { services: { "my-side": { ...web, expose: [80], profiles: ["side"] } } },
    ...repo(
      {
        profiles: ["side"],
        env: { SITE: "localhost:{web_port}" },
        override: { services: { web: { environment: { KEY: "{secret.TOKEN}" } } } },
      },
      [
        ...["web/health", ":{web_80_port}/health", "many/health", "guest:81/health", ":{my_side_port}/health"].map(get),
        inside("web", `test "$SITE $NAME $FROM_FILE" = 'localhost:{web_port} {project} a$b'`),
        inside("web", 'test "$KEY" = "{secret.TOKEN}" && test "$KEY" = "$(cat /run/secrets/token)"'),
        inside("tool", "wget -qO- http://many/health"),
      ],
      { requires: { secrets: ["TOKEN"] } },
    ),
  });
  const env = { TOKEN: "pa$sword-${of}-the-test" };
  const { result, stderr, check } = await run(dir, [], { env });
  expect(result.verdict, stderr).toBe("pass");
  expect(check("fullyProjectedPorts").status).toBe("pass");
  expect((await testenvJson(dir, ["plan"], { env })).stdout).not.toContain("sword");
});

test("a port that only a built image exposes is published, and an image built from a sibling's gets the run's build", async () => {
  const base = unique("base");
  const dir = folder({
    "compose.yaml": {
      services: {
        base: { build: "base", image: base, command: "true" },
        app: { build: "app", command: web.command },
      },
    },
    "base/Dockerfile": "FROM testbox:1\nEXPOSE 80\n",
    "app/Dockerfile": `FROM ${base}\n`,
    ...repo(true, [get("app/health")]),
  });
  const { result, stderr } = await run(dir);
  expect(result.verdict, stderr).toBe("pass");
  expect([...(await leftovers(result.slot)), ...(await leftovers(base))]).toEqual([]);
});

test("a refused stack makes nothing, and its share line lets it through", async () => {
  const files = { "compose.yaml": { services: { web: { ...web, pid: "host", volumes: ["/var/run:/host:ro"] } } } };
  const dir = folder({ ...files, ...repo(true, [get("wep/health")]) });
  const { exitCode, phase, result } = await run(dir);
  expect([exitCode, phase("setup").status, phase("launch").status]).toEqual([1, "fail", "skip"]);
  expect(phase("setup").error).toContain('"wep", which is no service of the stack; did you mean "web"?');
  expect(phase("setup").source.column).toBeGreaterThan(8);
  expect(phase("setup").error).toMatch(
    /service "web" mounts \/var\/run, which holds \S+docker.sock: the engine's socket/,
  );
  expect(phase("setup").help).toContain('`share: ["web:pid"]`');
  expect(await leftovers(result.slot)).toEqual([]);

  write(dir, repo({ share: ["web:pid", "web:/var/run", "web:privileged"] }, [get("web:80/health")]));
  const { json } = await testenvJson(dir, ["plan"]);
  expect(json.refusals).toEqual([]);
  expect(json.changes.filter(({ warning }) => warning).map(({ message }) => message)).toEqual([
    'share lists "web:privileged", which allows nothing in this stack',
  ]);
});

test.each([
  [{}, true, /there is no compose file in/],
  [{ "compose.yaml": "services: { web: { imag: x } }" }, true, /Compose cannot read the stack: .*imag/],
  [
    { "compose.yaml": { services: { webb: web } } },
    true,
    /"web", which is no service of the stack; did you mean "webb"/,
  ],
  [{ "compose.yaml": { services: { web } } }, { services: ["wep"] }, /no such service: wep/],
])("a stack that Compose cannot read fails setup with the reason (%#)", async (files, compose, reason) => {
  const { phase } = await run(folder({ ...files, ...repo(compose, [inside("web", "true")]) }));
  expect([phase("setup").status, phase("setup").error]).toEqual(["fail", expect.stringMatching(reason)]);
});

test("a run that loses the race for its subnet takes another", async () => {
  const dir = folder({
    "compose.yaml": {
      services: { web: { ...web, networks: { default: { ipv4_address: "172.28.0.9" } } } },
      networks: { default: { ipam: { config: [{ subnet: "172.28.0.0/24" }] } } },
    },
    ...repo(true, [inside("web", "ip address | grep '\\.9/24'")]),
  });
  const rival = unique("rival");
  const onEvent = ({ message }) => {
    const subnet = /moves from \S+ to ([\d./]+)/.exec(message)?.[1];
    if (subnet === undefined) return;
    execaSync("docker", ["network", "create", "--subnet", subnet, rival]);
    onTestFinished(() => docker("network", "rm", rival));
  };
  const { runManifest } = await import(pathToFileURL(join(process.env.TESTENV_DIST, "library.js")));
  const result = await runManifest(dir, { onEvent });
  expect(result.verdict, JSON.stringify(result.phases)).toBe("pass");
  expect(result.events.map(({ message }) => message)).toContain("another stack took a subnet first; choosing again");
});

test("a copy keeps owners and modes, and `test` refreshes its tracked files without following the stack's links", async () => {
  const victim = folder({ file: "untouched" });
  const dir = folder();
  commit(dir, {
    "compose.yaml": { services: { web: { ...web, volumes: ["./src:/src", "./one.conf:/one.conf"] } } },
    "one.conf": "first",
    "src/changed": "first",
    "src/deleted": "first",
    "src/same": "first",
    "src/trap/file": "first",
    ...repo(true, [
      {
        ...inside(
          "web",
          `stat -c '%u %a' /src/same; echo stack >/src/same; rm -r /src/trap; ln -s ${victim} /src/trap`,
        ),
        name: "first",
        expect: { contains: "4321 751" },
      },
      {
        ...inside("web", "cat /one.conf /src/changed /src/added /src/same; test ! -e /src/deleted"),
        name: "second",
        expect: { contains: "abcstack" },
      },
    ]),
  });
  chmodSync(join(dir, "src/same"), 0o751);
  await docker("run", "--rm", "--network=none", "-v", `${dir}/src:/src`, "testbox:1", "chown", "4321", "/src/same");
  const up = await testenv(dir, ["up"]);
  onTestFinished(() => testenv(dir, ["down"]));
  expect(up.exitCode, up.all).toBe(0);
  const passes = async (action) => {
    const { json, stderr } = await testenvJson(dir, ["test", "--only", action]);
    expect(json.verdict, stderr).toBe("pass");
  };
  await passes("first");
  rmSync(join(dir, "src/deleted"));
  commit(dir, { "one.conf": "a", "src/changed": "b", "src/added": "c", "src/trap/file": "second" });
  await passes("second");
  expect(readFileSync(join(victim, "file"), "utf8")).toBe("untouched");
});
