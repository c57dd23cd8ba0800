import { prove } from "../../gate/decision/proof.js";
import { proofReport } from "../../report/decision.js";
import { readRunResult } from "../../result/read.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";
import { wantsColor } from "../progress.js";

export const command: Command<{ red: string; green: string }> = async (_, flags) => {
  const proof = prove(readRunResult(flags.red), readRunResult(flags.green));
  if (flags.json) printJson(proof);
  else process.stdout.write(proofReport(proof, { color: wantsColor(process.stdout) }));
  return proof.proven ? EXIT.pass : EXIT.fail;
};
