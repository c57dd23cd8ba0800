import { portsByKey } from "../../providers/layout.js";
import { loadOrInfer } from "../../run/infer.js";
import { up } from "../../run/once.js";
import { type Command, printJson, type RunFlags } from "../command.js";
import { EXIT, exitCodeOf } from "../exit.js";
import { describeKept } from "../kept.js";
import { present, running } from "../running.js";

export const command: Command<RunFlags> = async ([manifest], flags) => {
  const loaded = loadOrInfer(manifest, { src: flags.src });
  const { record, ...run } = await running(flags, (options) => up(loaded, options));
  if (!record.kept) {
    present(run, flags, loaded);
    return exitCodeOf(run.result);
  }
  const { place, layout = { services: {} }, expiresAt } = record;
  const services = Object.fromEntries(Object.entries(layout.services).map(([name, { ports }]) => [name, ports]));
  const ports = Object.fromEntries(portsByKey(layout));
  if (flags.json) printJson({ slot: place.slot, project: layout.project, expiresAt, ports, services });
  else process.stdout.write(describeKept(record));
  return EXIT.pass;
};
