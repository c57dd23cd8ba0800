import { lstatSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { RunContext, RunInfo } from "../../context.js";
import { Failure } from "../../errors.js";
import type { OutputSink } from "../../host/programs.js";
import { shortPath, within } from "../../isolation/paths.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { withHelper } from "../../platforms/docker/engine/helper.js";
import { AT_COMPOSE } from "./resolve.js";

/** A file that the live stack removed meanwhile is no loss, nor is a socket. */
const NO_LOSS = /No such file or directory|is a socket/;

/** Copies the paths into a folder. `cp -a` keeps owners, modes, times and links, and shares blocks where it can. */
export async function copyInto(
  context: RunContext,
  sources: string[],
  folder: string,
  count: (files: number) => void,
): Promise<void> {
  const { programs, signal, place } = context;
  const env = toolEnvironment(context);
  const uid = process.getuid?.() ?? 0;
  // Only root can give a file away, and only on Linux do containers see a file's real owner.
  const search = [...sources, "!", "-user", String(uid), "-print", "-quit"];
  let said = "";
  const onOutput: OutputSink = (chunk, stream) => {
    if (stream === "stderr") said += chunk;
    else count(chunk.toString("latin1").split("\n").length - 1);
  };
  const [copied, foreign] = await Promise.all([
    programs.run({ file: "cp", args: ["-av", ...sources, folder], env, signal, onOutput }),
    uid !== 0 && process.platform === "linux"
      ? programs.capture({ file: "find", args: search, env, signal })
      : undefined,
  ]);
  if (foreign?.stdout) return copyAsEngine(context, sources, folder);
  const problem = said.split("\n").find((line) => line !== "" && !NO_LOSS.test(line));
  if (copied.exitCode === 0 || problem === undefined) return;
  if (/No space left|quota exceeded/i.test(problem)) {
    const bind = JSON.stringify(
      shortPath(sources.length === 1 ? (sources[0] ?? "") : dirname(sources[0] ?? ""), place.workdir),
    );
    const inScratch = within(folder, place.scratch);
    const where = inScratch ? dirname(place.scratch) : folder;
    throw new Error(
      `there is no room in ${where} for the run's copy of ${bind}. Make room${inScratch ? ", or set TMPDIR to another folder" : ""}. If that is data, start without it: \`binds: { ${bind}: empty }\` under launch.compose`,
    );
  }
  const path = shortPath(/'(\/[^']+)'/.exec(problem)?.[1] ?? sources[0] ?? "", place.workdir);
  throw new Failure(`a writable bind could not be copied: ${problem}`, {
    at: AT_COMPOSE,
    help: `if that is data, start without it: \`binds: { ${JSON.stringify(path)}: empty }\` under launch.compose`,
  });
}

export function toolEnvironment(context: RunInfo): Record<string, string> {
  return { PATH: context.environment().PATH ?? "/usr/bin:/bin", LC_ALL: "C" };
}

/** Two helpers, since a container serves one archive call at a time. */
async function copyAsEngine(context: RunContext, sources: string[], folder: string): Promise<void> {
  const { labels, signal } = context;
  const engine = await engineOf(context);
  const from = sources
    .filter((path) => !lstatSync(path).isSymbolicLink())
    .map((path) => ({ Type: "bind", Source: path, Target: `/from/${basename(path)}`, ReadOnly: true }));
  await withHelper(engine, labels, from, (reader) =>
    withHelper(engine, labels, [{ Type: "bind", Source: folder, Target: "/to" }], async (writer) => {
      for (const { Target } of from) {
        const tar = await engine.containers.getArchive(reader, Target, { signal });
        await engine.containers.putArchive(writer, "/to", tar, { signal, timeoutMs: 0 });
      }
    }),
  );
}
