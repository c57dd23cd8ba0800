import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { noEngine } from "../support/cli.js";
import { folder, manifest, root, write } from "../support/repo.js";

const DECLARATION = `
import * as z from "zod/mini";
import { maybe, text } from "../../../manifest/schema/scalars.js";
export const echo = {
  key: "echo",
  noun: "an echo",
  schema: z.strictObject({ echo: text }),
  schemaId: "echo",
  expects: { letters: maybe("How long the text is.", z.int()) },
  defaultTimeoutSeconds: 1,
  describe: ({ echo }) => echo,
  auditCall({ value, at }, findings) {
    if (value.echo === "hush") findings.error("invalid_value", [...at, "echo"], "makes no sound");
  },
};`;

const RUNNER = `
import { renderText } from "../../../manifest/template.js";
import { Output } from "../../output/output.js";
import { Reply } from "../../reply.js";
console.error("the echo runner is loaded");
class EchoReply extends Reply {
  unmet({ expect: { letters = this.signature() } }) {
    return letters === this.signature() ? [] : [{ key: "letters", expected: letters, actual: this.signature() }];
  }
  fields() { return { letters: this.signature() }; }
  signature() { return this.body.text.length; }
}
export async function run({ echo }, { caller, values, needles }) {
  const body = new Output(caller.context, { needles, digest: false });
  body.push(Buffer.from(renderText(echo, values.scope)));
  return new EchoReply(body, 0);
}`;

/** Follows "Adding an action kind" of CONTRIBUTING.md in a copy of the source, and builds that. */
async function withEchoKind() {
  const copy = folder();
  for (const path of ["src", "package.json", "test/support/quick-build.js"]) {
    cpSync(join(root, path), join(copy, path), { recursive: true });
  }
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"));
  const kinds = join(copy, "src/actions/kinds");
  const read = (file) => readFileSync(join(kinds, file), "utf8");
  write(kinds, {
    "echo/declaration.ts": DECLARATION,
    "echo/run.ts": RUNNER,
    "declarations.ts": `import { echo } from "./echo/declaration.js";\n${read("declarations.ts").replace("] as const", ", echo$&")}`,
    "runners.ts": read("runners.ts").replace("  http:", 'echo: () => import("./echo/run.js"),$&'),
  });
  await execa(process.execPath, ["test/support/quick-build.js", "dist"], { cwd: copy });
  return async (command, actions) => {
    const cwd = folder(manifest({ phases: { test: { policy: "run-all", actions } } }));
    const args = [join(copy, "dist/index.js"), command, "--json"];
    const { stdout, stderr } = await execa(process.execPath, args, { cwd, env: noEngine, reject: false });
    return { json: JSON.parse(stdout), loaded: stderr.includes("the echo runner is loaded") };
  };
}

test("a kind that is added in a folder of its own is validated without its runner, run, judged and read", async () => {
  const testenv = await withEchoKind();
  const validated = await testenv("validate", [
    { name: "own check", invoke: { echo: "hush" } },
    { name: "another's key", invoke: { echo: "a" }, expect: { status: 200 } },
    { name: "its key", invoke: { run: "true" }, expect: { letters: 1 } },
  ]);
  expect(validated.loaded).toBe(false);
  expect(validated.json.errors.map(({ message }) => message)).toEqual([
    "makes no sound",
    "is for an HTTP request or a WebSocket, and this is an echo, which takes letters",
    "is for an echo, and this is a command, which takes exitCode",
  ]);

  const sequence = [
    { name: "said", invoke: { echo: "hello" }, expect: { letters: 5, contains: "ell" } },
    { name: "read", invoke: { run: "echo {{said.letters}}" }, expect: { equals: 5 } },
  ];
  const ran = await testenv("run", [
    { name: "passes", invoke: { sequence } },
    { name: "short", invoke: { echo: "hi" }, expect: { letters: 5 } },
    { name: "long", invoke: { echo: "good day" }, expect: { letters: 5 } },
  ]);
  const [passes, short, long] = ran.json.actions;
  expect(ran.loaded).toBe(true);
  expect(passes.status).toBe("pass");
  expect(short).toMatchObject({ status: "fail", reason: "expected 5, got 2" });
  expect(short.signature).not.toBe(long.signature);
});
