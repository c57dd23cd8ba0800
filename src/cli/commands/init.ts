import { relative } from "node:path";
import { type Initialised, init } from "../../init/index.js";
import { plain } from "../../report/style.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";

export const command: Command<{
  compose?: string[];
  dotenv?: string[];
  provider?: string;
  workflow?: boolean;
}> = async ([folder = "."], flags) => {
  const done = await init(folder, { ...flags, workflow: flags.workflow !== false });
  const fromHere = (paths: string[]): string[] => paths.map((path) => relative(".", path));
  const shown = { ...done, written: fromHere(done.written), kept: fromHere(done.kept) };
  if (flags.json) printJson(shown);
  else process.stdout.write(plain(describe(shown, folder)));
  return EXIT.pass;
};

function describe({ written, kept, refusals, notes }: Initialised, folder: string): string {
  const run = `testenv run${folder === "." ? "" : ` ${folder}`}`;
  const lines = [
    ...written.map((path) => `Wrote ${path}`),
    ...kept.map((path) => `Left ${path} as it is: it exists already`),
    ...notes,
    ...refusals.map(({ message, help }) => `Refused: ${message}\n  help: ${help}`),
    refusals.length > 0 ? `Next: decide on these in the manifest, then ${run}` : `Next: ${run}`,
  ];
  return `${lines.join("\n")}\n`;
}
