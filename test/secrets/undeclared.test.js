import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { parseEnvFile } from "../../src/host/env-file.js";
import { SecretFinder } from "../../src/host/secret-finder.js";
import { Redactor } from "../../src/secrets/redactor.js";
import { run, testenv, testenvJson } from "../support/cli.js";
import { folder, manifest, write } from "../support/repo.js";
import { box, SERVE, SLOW_CHECK, stackRepo } from "../support/stack.js";

function given(env) {
  const redactor = new Redactor();
  new SecretFinder(redactor, env, "shop");
  return redactor;
}

function allKept(dir) {
  const entries = readdirSync(join(dir, ".testenv/runs"), { recursive: true, withFileTypes: true });
  return entries.flatMap((it) => (it.isFile() ? readFileSync(join(it.parentPath, it.name), "utf8") : [])).join("\n");
}

test.each([
  ["DB_PASSWORD", "hunter2", "hunter2"],
  ["PGPASSWORD", "swordfish", "swordfish"],
  ["STRIPE_KEY_LIVE", "a1b2c3d4e5f6", "a1b2c3d4e5f6"],
  ["AWS_SECRET_ACCESS_KEY", "/Jalr7XUtnFEMI/K7MDENG/bPxRfiCY", "/Jalr7XUtnFEMI/K7MDENG/bPxRfiCY"],
  ["VAULT_SECRET_ID", "6a174c20-f6de-a53c-74d2-6018fcceff64", "6a174c20-f6de-a53c-74d2-6018fcceff64"],
  ["STRIPE_SK", "a1b2c3d4e5f6", "a1b2c3d4e5f6"],
  ["ENCRYPTIONKEY", "a1b2c3d4e5f6", "a1b2c3d4e5f6"],
  ["BASIC_AUTH", "admin:B4sic-pw", "B4sic-pw"],
  ["NEO4J_AUTH", "neo4j/Gr4ph-pw", "Gr4ph-pw"],
  ["DATABASE_URL", "postgres://app:p%40ss-W0rd@db/app", "p@ss-W0rd"],
  ["CACHE", "redis://:r3d1s/p@ss@cache:6379", "r3d1s/p@ss"],
  ["ConnectionStrings__Main", "Server=db;User Id=sa;Password=Str0ng!Pass;", "Str0ng!Pass"],
  ["PG", "host=db password='two w0rds' sslmode=off", "two w0rds"],
  ["JDBC_URL", "jdbc:postgresql://db/app?user=a&password=Jdbc-pw-1", "Jdbc-pw-1"],
  ["DSN", "app:G0-mysql-pw@tcp(db:3306)/app", "G0-mysql-pw"],
  ["SENTRY_DSN", "https://0123456789abcdef0123456789abcdef@sentry.example/1", "0123456789abcdef0123456789abcdef"],
  ["CONFIG", '{"db":{"password":"in-Json-77"}}', "in-Json-77"],
  ["YAML", "spring:\r\n  datasource:\r\n    password: in-Yaml-77 # mine\r\n", "in-Yaml-77"],
  ["QUOTED", "users:\n- api_key: 'in Yaml-77'\n", "in Yaml-77"],
  ["REDIS", "port 6379\nrequirepass in-Conf-77\n", "in-Conf-77"],
  ["ARGS", "redis-server --requirepass Fl4g-value", "Fl4g-value"],
])("%s=%s is masked", (name, value, secret) => {
  expect(given({ [name]: value }).text(`got ${secret}.`)).toBe(`got [redacted:${name}].`);
});

test.each([
  { POSTGRES_PASSWORD: "postgres" },
  { DB_PASSWORD: "test" },
  { DB_PASSWORD: "/run/secrets/db" },
  { SSL_KEY: "certs/server.key" },
  { GOOGLE_CREDENTIALS: "keys/account-1.json" },
  { PWD: "some-Folder-12" },
  { TOKEN_TTL: "3600000000000" },
  { TOKEN_URL: "http://auth:8080/token?for=a@b.example" },
  { SORT_KEY: "created_at" },
  { GIT_AUTHOR_NAME: "Build-Bot-9000" },
  { DB_PASSWORD: "inventory_service", DB_NAME: "inventory_service" },
])("%o is left alone", (env) => {
  const text = Object.entries(env).flat().join("=");
  expect(given(env).text(text)).toBe(text);
});

test("an ordinary word is masked only where it stands as a password, and words change no test's name", () => {
  const redactor = given({ DB_PASSWORD: "cart", API_SECRET: "integration-suite", TOKEN: "f00Dfeed1234beef" });
  expect(redactor.text("cart u:cart@db DB_PASSWORD=cart")).toBe(
    "cart u:[redacted:DB_PASSWORD]@db DB_PASSWORD=[redacted:DB_PASSWORD]",
  );
  const tests = ["integration-suite > DB_PASSWORD=cart", "logs in [f00Dfeed1234beef]"].map((name) => ({ name }));
  expect(redactor.result(tests)).toEqual([tests[0], { name: "logs in [[redacted:TOKEN]]" }]);
});

test("the parts of a declared secret are masked, and its ordinary fields are not", () => {
  const redactor = new Redactor();
  redactor.add("ACCOUNT", '{"user":"robot","password":"made-up-Zq81","id":"k7Hq92mmZx01p"}');
  redactor.add("URL", "amqp://app:Url%2Fpart-9@mq");
  expect(redactor.text("robot made-up-Zq81 k7Hq92mmZx01p Url/part-9")).toBe(
    "robot [redacted:ACCOUNT] [redacted:ACCOUNT] [redacted:URL]",
  );
});

test("an env file is read as Compose reads it, with any line endings", () => {
  const lines = ["# c", "export A = one # c", 'B="x\\n$A\\$"', "C='$A", "z'", "D: ${NONE:-${A}}#1", "E=", "F=$$A"];
  fc.assert(
    fc.property(fc.constantFrom("\n", "\r\n", "\r"), fc.constantFrom("", " \t"), (end, pad) => {
      const text = lines.map((line) => (line.startsWith("C") ? line : line + pad)).join(end);
      expect(parseEnvFile(text, {}).values).toEqual({ A: "one", B: "x\none$", C: "$A\nz", D: "one#1", E: "", F: "$A" });
    }),
    { seed: 13, numRuns: 30 },
  );
});

test("with no stack, what commands inherit or can read is redacted, and a declared secret may come from .env", async () => {
  const show = "echo TOKEN=Written-77x > .env.local; cat .env .env.local conf/*; echo $CI_TOKEN; exit 1";
  const actions = [
    { name: "show", needsStack: false, invoke: { run: show } },
    { name: "has it", needsStack: false, invoke: { run: 'test "$PAY" = {secret.PAY} -a ${#PAY} = 12' } },
  ];
  const dir = stackRepo(
    { services: { web: box("true", { env_file: [{ path: "conf/api" }] }) }, secrets: { db: { file: "conf/db" } } },
    {
      requires: { secrets: ["PAY"] },
      phases: { test: { policy: "run-all", actions } },
      files: {
        ".env": '\ufeffDB_PASSWORD="Dotenv-77x"\r\nPAY=Declared-77x\r\n',
        "conf/api": "JWT_SECRET=Envfile-77x\n",
        "conf/db": "File-77x\n",
      },
    },
  );
  const ran = await run(dir, [], { env: { CI_TOKEN: "Inherited-77x" } });
  expect(ran.result.actions.map(({ status }) => status)).toEqual(["fail", "pass"]);
  expect(ran.all + allKept(dir)).not.toContain("-77x");
  for (const name of ["DB_PASSWORD", "PAY", "TOKEN", "JWT_SECRET", "db", "CI_TOKEN"])
    expect(allKept(dir)).toContain(`[redacted:${name}]`);
});

test("Compose's own complaint about an env file does not give its secret away", async () => {
  const dir = stackRepo({ services: { web: box("true") } }, { files: { ".env": 'DB_PASSWORD="Unclosed-77x\n' } });
  const ran = await run(dir);
  expect(ran.phase("setup").error).toMatch(/unterminated quoted value.*\[redacted:DB_PASSWORD\]/);
  expect(ran.all).not.toContain("-77x");
});

test("a kept stack's secrets stay redacted after .env has been edited", async () => {
  const environment = { URL: "postgres://app:${DB_PASSWORD}@db/app", PAY: "${PAY}", API_KEY: "${FROM_SHELL}" };
  const show = { name: "show", invoke: { run: "env; exit 1", service: "web" } };
  const dir = folder({
    "compose.yaml": { services: { web: box("env; exec sleep 300", { environment }) } },
    ".env": "DB_PASSWORD=Dotenv-77x\nPAY=Decl-77x\n",
    ...manifest({ requires: { secrets: ["PAY"] }, phases: { launch: { compose: true }, test: { actions: [show] } } }),
  });
  onTestFinished(() => testenv(dir, ["down"]));
  expect((await testenvJson(dir, ["up"], { env: { FROM_SHELL: "Shell-77x" } })).exitCode).toBe(0);
  write(dir, { ".env": "DB_PASSWORD=Newer-77x\n" });
  for (const args of [["logs"], ["exec", "web", "env"]]) {
    const { all } = await testenv(dir, args);
    expect(all).toContain("URL=postgres://app:[redacted:DB_PASSWORD]@db/app");
    expect(all).not.toContain("-77x");
  }
  const [tested, down] = [await testenv(dir, ["test"]), await testenv(dir, ["down"])];
  expect(tested.all + down.all + allKept(dir)).not.toContain("-77x");
  expect(allKept(dir)).toContain("API_KEY=[redacted:API_KEY]");
});

test("so does one that .env held only for a while, also in a log that was being followed", async () => {
  const web = box(`echo token $API_TOKEN; ${SERVE}`, {
    env_file: ".env",
    healthcheck: SLOW_CHECK,
  });
  const side = box(`echo following; exec nc -ll -p 9 -e sh -c 'cat >/proc/1/fd/1'`);
  const dir = stackRepo({ services: { web, side } }, { files: { ".env": "API_TOKEN=First-77x\n" } });
  onTestFinished(() => testenv(dir, ["down"]));
  expect((await testenv(dir, ["up"])).exitCode).toBe(0);
  let followed = "";
  const following = testenv(dir, ["logs", "--follow", "side"]);
  following.stdout.on("data", (chunk) => {
    followed += chunk;
  });
  await expect.poll(() => followed).toContain("following");

  write(dir, { ".env": "API_TOKEN=Second-77x\n" });
  expect((await testenv(dir, ["up"])).exitCode).toBe(0);
  await testenv(dir, ["exec", "web", "sh", "-c", "echo sent $API_TOKEN. | nc side 9"]);
  await expect.poll(() => followed).toMatch(/sent .*\./);
  following.kill();
  write(dir, { ".env": "API_TOKEN=First-77x\n" });
  const [logs, down] = [await testenv(dir, ["logs"]), await testenv(dir, ["down"])];
  expect(logs.all).toContain("token [redacted:API_TOKEN]");
  expect(followed + logs.all + down.all + allKept(dir)).not.toContain("-77x");
});

test("a token that a kept stack logged in one test stays redacted in later commands", async () => {
  const serve = `printf '{"token":"%s-77x"}' $(hostname) >/www/login; exec httpd -f -vv -p 80 -h /www`;
  const web = box(serve, { ports: ["80"] });
  const sequence = [
    { name: "login", invoke: { http: "web/login" }, secret: true, expect: { returns: "token" } },
    { name: "use", invoke: { http: "web/{{login.token}}" }, expect: { status: 404 } },
  ];
  const dir = stackRepo({ services: { web } }, { actions: [{ name: "t", invoke: { sequence } }] });
  onTestFinished(() => testenv(dir, ["down"]));
  expect((await testenv(dir, ["up"])).exitCode).toBe(0);
  const tested = await testenv(dir, ["test"]);
  expect(tested.exitCode, tested.all).toBe(0);
  const [logs, down] = [await testenv(dir, ["logs"]), await testenv(dir, ["down"])];
  expect(logs.all).toContain("url:/[redacted:response]");
  expect(logs.all + down.all + allKept(dir)).not.toContain("-77x");
});
