// Checks that each attribute of this Compose's schema behaves under testenv as under `docker compose up`, or is
// refused by name. The stacks are in parity/stacks.mjs; an attribute that none of them uses is a failure.
//
//   scripts/with-engine node scripts/check-parity.mjs [STACK...]
//   COMPOSE=5 scripts/with-engine node scripts/check-parity.mjs
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { execa } from "execa";
import { parse } from "yaml";
import { docker, requireEmptyEngine, testenv, withFolder, write } from "./checks/support.mjs";
import { differences, REGISTRY, writeRepo } from "./parity/compare.mjs";
import { REFUSED, REPLACED, STACKS, UNSTARTED } from "./parity/stacks.mjs";

await requireEmptyEngine();
const attributes = attributesOf(await schemaOfCompose());
const checks = {
  "every attribute is used": async () => unused(),
  "refused by name": unrefused,
  "read alike": misread,
  ...Object.fromEntries(
    STACKS.filter(({ needs }) => !needs || attributes.has(needs)).map((stack) => [
      stack.name,
      () => differences(stack),
    ]),
  ),
};
const wanted = process.argv.slice(2);
await withRegistry(async () => {
  for (const [name, check] of Object.entries(checks)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    const problems = await check().catch((error) => [error.message.slice(-2000)]);
    console.log([`${problems.length === 0 ? "ok  " : "FAIL"} ${name}`, ...problems].join("\n     "));
    if (problems.length > 0) process.exitCode = 1;
  }
});
console.log(`${attributes.size} attributes in the schema of ${await docker(".", ["compose", "version"])}`);

/** Compose carries the specification's JSON Schema in its binary, and has no command that prints it. */
async function schemaOfCompose() {
  const plugins = JSON.parse(await docker(".", ["info", "--format", "{{json .ClientInfo.Plugins}}"]));
  const binary = readFileSync(plugins.find(({ Name }) => Name === "compose").Path, "latin1");
  return JSON.parse(/\{\s*"\$schema": "[^"]*",\s*"\$?id": "compose_spec.json".*?\n\}/s.exec(binary)[0]);
}

/** Paths such as `services.*.build.ssh`. */
function attributesOf(schema) {
  const found = new Set();
  const visit = (node, path) => {
    if (node.$ref) visit((schema.$defs ?? schema.definitions)[node.$ref.split("/").at(-1)], path);
    for (const choice of [node.oneOf ?? [], node.anyOf ?? [], node.items ?? []].flat()) visit(choice, path);
    for (const [key, inner] of Object.entries(node.patternProperties ?? {}))
      if (key !== "^x-") visit(inner, `${path}*.`);
    for (const [key, inner] of Object.entries(node.properties ?? {})) {
      found.add(path + key);
      visit(inner, `${path}${key}.`);
    }
  };
  visit(schema, "");
  return found;
}

function unused() {
  const has = (value, [key, ...rest]) => {
    if (key === undefined) return value !== undefined;
    if (typeof value !== "object" || value === null) return false;
    if (Array.isArray(value)) return value.some((item) => has(item, [key, ...rest]));
    return (key === "*" ? Object.values(value) : [value[key]]).some((inner) => has(inner, rest));
  };
  const files = [...STACKS.map(({ compose }) => compose), REFUSED, UNSTARTED];
  return [...attributes].filter((path) => !REPLACED.test(path) && !has(files, path.split(".")));
}

function plan(compose, use) {
  return withFolder(async (folder) => {
    await writeRepo(folder, "parity", { compose });
    return use(await testenv(folder, "plan"), folder);
  });
}

function unrefused() {
  return plan(REFUSED, ({ refusals }) =>
    Object.keys(REFUSED.services).filter((name) => !refusals.some(({ share }) => share === `${name}:${name}`)),
  );
}

function misread() {
  return plan(UNSTARTED, async ({ compose, refusals }, folder) => {
    write(folder, { "planned.json": compose });
    const read = async (file) => parse(await docker(folder, ["compose", "-f", file, "config"])).services.app;
    const [written, planned] = await Promise.all([read("compose.yaml"), read("planned.json")]);
    const changed = Object.keys(written).filter((key) => !isDeepStrictEqual(written[key], planned[key]));
    return [...refusals.map(({ message }) => message), ...changed];
  });
}

function withRegistry(use) {
  return withFolder(async (folder) => {
    write(folder, { "registry.yml": { version: "0.1", storage: { inmemory: {} }, http: { addr: REGISTRY } } });
    const registry = execa("docker-registry", ["serve", join(folder, "registry.yml")], {
      reject: false,
      stdio: "ignore",
    });
    await use().finally(() => registry.kill());
  });
}
