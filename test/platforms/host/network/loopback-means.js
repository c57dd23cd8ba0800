import { onTestFinished } from "vitest";
import { Programs } from "../../../../src/host/programs.js";
import { sandboxMeans } from "../../../../src/platforms/host/network/sandbox.js";
import { listen } from "../../../actions/suite.js";
import { folder } from "../../../support/repo.js";

export const answering = (text, options) => listen((_, response) => response.end(text), options);
export const routesOf = (forwards, denied = []) => ({ forwards, denied, services: [] });

/** A forward of `port` to a server that answers with `text`. */
export async function forwardTo(text, port) {
  return { port, protocol: "tcp", to: { host: "127.0.0.1", port: (await answering(text)).port } };
}

export function closing(means) {
  onTestFinished(() => means.close());
  return means;
}

/** The sandbox means of a run in `workdir`, and what it has told the user. */
export function sandboxIn(workdir, databases = []) {
  const said = [];
  const context = {
    loaded: { manifest: { phases: {} } },
    place: { workdir, scratch: folder({ "live-databases.json": JSON.stringify(databases) }) },
    programs: new Programs(),
    journal: { emit: (_, message) => said.push(message) },
  };
  const means = closing(sandboxMeans(context));
  /** For each address, where `$NAME` is a variable: the answer that a command gets, or the code of its error. */
  const fetched = async (routes, addresses) => {
    const script = `for (const it of process.argv.slice(1)) console.log(
      await fetch(process.env[it.slice(1)] ?? it).then((answer) => answer.text(), ({ cause }) => cause.code))`;
    const program = { file: process.execPath, args: ["--input-type=module", "-e", script, ...addresses], env: {} };
    const { stdout } = await context.programs.capture(await means.wrap({ ...program, cwd: workdir }, routes));
    return stdout.trim().split("\n");
  };
  return { means, said, fetched };
}

/** Enough of a run that launches nothing. */
export const bareRun = { loaded: { manifest: { phases: {} } } };
