import { posix } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import { Failure } from "../../errors.js";
import { PASSED_OVER } from "../../host/glob.js";
import type { OutputSink } from "../../host/programs.js";
import { prepareCollection, type Wanted } from "../containers/collect.js";
import type { Exec } from "../containers/exec.js";

const NOT_FILES = ["./proc", "./sys", "./dev"];

/** The API gives no files, so the container's own tools list them, and pack those that are wanted. */
export async function prepareCollectionIn(exec: Exec, service: string, wanted: Wanted): Promise<() => Promise<void>> {
  const { exitCode, stdout } = await capture(exec, [
    "sh",
    "-c",
    "pwd && { command -v tar && command -v find; } >/dev/null",
  ]);
  if (exitCode !== 0) {
    throw new Failure(`cannot fetch files from service ${service}: its image needs sh, find and tar`, {
      help: "run the command on the host, or in a service whose image has them",
    });
  }
  return prepareCollection(
    { workdir: stdout.trim(), archive: (path, isWanted) => archiveOf(exec, path, isWanted) },
    wanted,
  );
}

async function archiveOf(exec: Exec, path: string, isWanted: (name: string) => boolean): Promise<Readable | undefined> {
  const [cwd, top] = [posix.dirname(path), posix.basename(path)];
  const skipped = [
    ...[...PASSED_OVER].map((name) => ["-name", name]),
    ...(path === "/." ? NOT_FILES.map((it) => ["-path", it]) : []),
  ];
  const start = top === "." ? top : `./${top}`;
  const pruning = skipped.flatMap((test) => [...test, "!", "-path", start, "-prune", "-o"]);
  const { stdout } = await capture(exec, ["find", start, ...pruning, "-type", "f", "-print0"], cwd);
  const found = stdout.split("\0").slice(0, -1);
  const names = found.map((name) => (top === "." ? name : name.slice(2))).filter(isWanted);
  if (names.length === 0) return undefined;
  const archive = new PassThrough();
  let complaint = "";
  const onOutput: OutputSink = (chunk, stream) => {
    if (stream === "stdout") archive.write(chunk);
    else complaint += chunk;
  };
  // 1 is for a file that changed while it was read.
  exec({ argv: ["tar", "-cf", "-", "--", ...names], cwd, onOutput }).then(
    (code) => (code <= 1 ? archive.end() : archive.destroy(new Error(`could not fetch files: ${complaint.trim()}`))),
    (error: Error) => archive.destroy(error),
  );
  return archive;
}

async function capture(exec: Exec, argv: string[], cwd?: string): Promise<{ exitCode: number; stdout: string }> {
  const chunks: Buffer[] = [];
  const exitCode = await exec({
    argv,
    cwd,
    onOutput: (chunk, stream) => void (stream === "stdout" && chunks.push(chunk)),
  });
  return { exitCode, stdout: Buffer.concat(chunks).toString() };
}
