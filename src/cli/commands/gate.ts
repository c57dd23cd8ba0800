import { resolve } from "node:path";
import { folderCorpus } from "../../gate/pipeline/folder-corpus.js";
import { type Gated, type GateOptions, judgeResults } from "../../gate/pipeline/judge.js";
import { readResults } from "../../gate/pipeline/result-files.js";
import { decisionReport } from "../../report/decision.js";
import { terminalReport } from "../../report/terminal.js";
import { type Command, printJson, type RunFlags } from "../command.js";
import { DECISION_EXIT, EXIT } from "../exit.js";
import { wantsColor } from "../progress.js";
import { running, shownPath, writeOutput } from "../running.js";

interface GateFlags extends RunFlags {
  corpus?: string;
  base?: string;
  result?: string[];
}

export const command: Command<GateFlags> = async ([manifest], flags) => {
  const stream = flags.json ? process.stderr : process.stdout;
  const color = wantsColor(stream);
  const options = { base: flags.base, corpus: flags.corpus === undefined ? undefined : folderCorpus(flags.corpus) };
  const { result, decision, storedAt } = flags.result
    ? await judgeFiles(flags.result, flags, options)
    : await run(manifest, flags, options, stream);
  stream.write(decisionReport(result, decision, { color }));
  if (storedAt) stream.write(`stored as a baseline for later changes: ${shownPath(resolve(storedAt))}\n`);
  writeOutput(flags.output, result, flags.result);
  if (flags.json) printJson(decision);
  return result.interrupted && !flags.result ? EXIT.interrupted : DECISION_EXIT[decision.decision];
};

function judgeFiles(files: string[], { src = "." }: GateFlags, options: GateOptions): Promise<Gated> {
  return judgeResults(readResults(files), { ...options, cwd: resolve(src) });
}

async function run(
  manifest: string | undefined,
  flags: GateFlags,
  options: GateOptions,
  stream: NodeJS.WriteStream,
): Promise<Gated> {
  const [{ loadManifest }, { runGate }, { withShardTimes }] = await Promise.all([
    import("../../manifest/load.js"),
    import("../../gate/pipeline/gate.js"),
    import("../../gate/pipeline/shard-times.js"),
  ]);
  const loaded = loadManifest(manifest, { src: flags.src });
  const gated = await running(flags, async (given) => {
    // Stored results hold slots and markers, and the corpus may lie in a folder that the live stack mounts.
    const ownFiles = [...(given.ownFiles ?? []), ...(flags.corpus === undefined ? [] : [resolve(flags.corpus)])];
    return runGate(loaded, await withShardTimes(loaded, { ...given, ...options, ownFiles, retries: flags.retries }));
  });
  const shown = { color: wantsColor(stream), folder: shownPath(gated.folder), source: loaded.sources };
  stream.write(terminalReport(gated.result, shown));
  return gated;
}
