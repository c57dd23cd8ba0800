import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";

const bundle = join(process.env.TESTENV_DIST ?? resolve(import.meta.dirname, "../../dist"), "index.js");

/** Runs a command of the built CLI, and returns its JSON. */
export async function testenv(cwd, command, env) {
  const { stdout, stderr } = await execa(process.execPath, [bundle, command, "--json"], { cwd, env, reject: false });
  if (stdout === "") throw new Error(`testenv ${command} printed no JSON:\n${stderr}`);
  return { ...JSON.parse(stdout), stderr };
}

export async function docker(cwd, args, env) {
  return (await execa("docker", args, { cwd, env })).stdout;
}

/** Everything on the engine, one line each. */
export async function inventory() {
  const lists = [
    "ps -a --format {{.Names}}",
    "network ls --format {{.Name}}",
    "volume ls -q",
    "image ls --format {{.Repository}}:{{.Tag}}={{.ID}}",
  ];
  return (await Promise.all(lists.map((args) => docker(".", args.split(" ")))))
    .flatMap((list) => list.split("\n"))
    .sort();
}

/** These stacks take fixed ports and names, such as port 80 and a container called `redis`. */
export async function requireEmptyEngine() {
  if ((await docker(".", ["ps", "-aq"])) !== "" || (await docker(".", ["volume", "ls", "-q"])) !== "") {
    throw new Error("this check needs an engine of its own: run it under scripts/with-engine");
  }
}

export async function withFolder(use) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "check-")));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const text = typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2);
    writeFileSync(join(folder, name), text, { mode: String(text).startsWith("#!") ? 0o755 : 0o644 });
  }
}

export async function commitAll(cwd) {
  const identity = ["-c", "user.name=check", "-c", "user.email=check@example.invalid"];
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    [...identity, "commit", "-qm", "Add the stack"],
  ]) {
    await execa("git", args, { cwd });
  }
}
