import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { withConnections } from "../../../src/platforms/connections.js";
import { instructionsOf } from "../../../src/providers/compose/dockerfile.js";
import { privacyOf } from "../../../src/providers/compose/layer-cache/privacy.js";
import { publicPart } from "../../../src/providers/compose/layer-cache/public-part.js";
import { Redactor } from "../../../src/secrets/redactor.js";
import { docker } from "../../support/docker.js";
import { freePorts } from "../../support/ports.js";
import { commit, folder, unique, write } from "../../support/repo.js";

/** The lines of a Dockerfile that the cache may hold, and why it may hold no more. */
function judged(dir, lines, { env, ...more } = {}) {
  return withConnections(process.env, async (connections) => {
    const environment = () => ({ HOME: dir, DECLARED: "v1", ...env });
    const loaded = { manifest: { requires: { secrets: ["DECLARED"] }, phases: {} } };
    const context = {
      connections,
      loaded,
      environment,
      place: { workdir: dir, profile: "default" },
      redactor: new Redactor(),
    };
    const build = { context: dir, dockerfile_inline: lines.join("\n").replaceAll("$", "$$$$"), args: {}, ...more };
    const part = await publicPart(instructionsOf(build), build, await privacyOf(context, { services: {} }, build));
    const kept = part.instructions.filter(({ keyword }) => keyword === "RUN").map(({ words }) => words[0]);
    return [kept.join(" "), ...part.leftOut.map(({ why }) => why)].join(": ");
  });
}

test("a stage is kept up to the first thing that a pull request could not read", async () => {
  const dir = folder();
  const files = {
    "package.json": "{}",
    ".npmrc": "",
    "src/a.js": "",
    "lib/a.js": "",
    "compose.yaml": "p: c0mmitted-passw0rd",
  };
  commit(dir, { ...files, ".dockerignore": "**/*.log", ".gitattributes": "locked filter=git-crypt", locked: "" });
  write(dir, { ".npmrc": "token", "src/deep/.env": "A=1", "lib/debug.log": "", "generated/a": "" });
  const between = (line, more) => judged(dir, ["FROM scratch", "RUN one", line, "RUN two"], more);

  for (const line of [
    "COPY package*.json lib ./",
    "COPY <<END /file\n.npmrc x\nEND",
    "RUN --mount=type=cache,target=/c \\\n",
  ])
    expect(await between(line), line).toMatch(/^one (RUN|two)$/);
  const taking = { ".npmrc": ".npmrc", src: "src/deep", "generated/a": "generated", "lock*": "locked", ".git": ".git" };
  for (const [source, path] of Object.entries(taking)) {
    for (const line of [`COPY ["${source}", "/"]`, `RUN --mount=type=bind,source=${source},target=/x no`])
      expect(await between(line), line).toContain(`one: it takes ${path},`);
  }
  expect(await between("COPY $NAME /")).toMatch(/^one: it takes/);
  expect(await between("RUN --mount=type=ssh no")).toBe("one: it mounts a secret or an SSH agent");
  expect(await between("COPY a /", { context: folder({ a: "" }) })).toMatch(/^one: it takes a context/);

  const withArgument = (name, value) => between(`ARG ${name}`, { args: { [name]: value } });
  expect(await withArgument("NODE_VERSION", "22.1")).toBe("one two");
  expect(await withArgument("DB_PASSWORD", "c0mmitted-passw0rd")).toBe("one two");
  for (const [name, value] of Object.entries({ DB_PASSWORD: "hunter2", LICENSE: "an-unknown-long-value", X: "v1" }))
    expect(await withArgument(name, value)).toBe(`one: the build argument ${name} may be a secret`);
});

test("what reads a private stage is private, and a stage that the target does not need is not built", async () => {
  const dir = folder();
  commit(dir, { a: "" });
  const lines = [
    ...["FROM scratch AS fetch", "RUN tools", "RUN --mount=type=secret,id=key fetch"],
    ...["FROM scratch AS unused", "RUN unused"],
    ...["FROM scratch AS app", "RUN packages", "COPY --from=0 /a /", "RUN link"],
    ...["FROM app AS release", "RUN release"],
  ];
  expect(await judged(dir, lines, { target: "app" })).toMatch(
    /^tools packages: it mounts .*: it reads the stage fetch/,
  );
});

test("a base image that was built here, or may have needed a login, is private", async () => {
  const dir = folder();
  commit(dir, { a: "" });
  const registry = `127.0.0.1:${(await freePorts(1))[0]}`;
  const built = `${registry}/${unique("base")}`;
  await execa("docker", ["build", "-t", built, "-"], { input: "FROM testbox:1\nENV TOKEN=1" });
  onTestFinished(() => docker("rmi", built));
  const from = (image) => judged(dir, [`ARG BASE=${image}`, "FROM $BASE", "RUN one"]);

  expect(await from(built)).toBe(`: ${built} cannot be pulled without a login`);
  expect(await from(`${registry}/pulled`)).toBe("one");
  write(join(dir, ".docker"), { "config.json": JSON.stringify({ auths: { [registry]: {} } }) });
  expect(await from(`${registry}/pulled`)).toContain("cannot be pulled without a login");
});
