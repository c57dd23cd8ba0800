import { shellWord } from "../../manifest/quoting.js";
import { RunScope } from "../../run/scope.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";
import { type KeptFlags, keptRun } from "../kept.js";

export const command: Command<KeptFlags> = async ([manifest], { slot, json }) => {
  const scope = new RunScope(await keptRun({ slot, manifest }), new Map());
  const variables = { ...scope.variables(), ...scope.addresses() };
  if (json) printJson(variables);
  else for (const [name, value] of Object.entries(variables)) console.log(`export ${name}=${shellWord(value)}`);
  return EXIT.pass;
};
