// Writes schema/*.json from the CLI in dist/ (or in the folder given).
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const root = resolve(import.meta.dirname, "..");
const cli = join(resolve(process.argv[2] ?? join(root, "dist")), "index.js");
const schemas = JSON.parse(execFileSync(process.execPath, [cli, "schema"], { encoding: "utf8" }));

mkdirSync(join(root, "schema"), { recursive: true });
for (const [name, schema] of Object.entries(schemas)) {
  writeFileSync(join(root, "schema", `${name}.json`), `${JSON.stringify(schema, undefined, 2)}\n`);
}
