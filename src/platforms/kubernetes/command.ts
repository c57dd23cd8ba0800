import { Readable } from "node:stream";
import { Failure } from "../../errors.js";
import type { Exit } from "../../host/programs.js";
import { shellWord } from "../../manifest/quoting.js";
import type { ExecRequest } from "../../providers/provider.js";
import { type Exec, execIn } from "../containers/exec.js";
import { type Api, ApiError } from "./api.js";
import { execInPod, type PodContainer } from "./exec.js";

const NOT_FOUND = 127;

/** Runs the first line of its input, in which `$nl` stands for a line break. */
const READ_AND_RUN = `nl='\n'; IFS= read -r line; eval "$line"`;

/** Runs a program in a running container, and fetches the files that are wanted. */
export async function execWithFiles(
  api: Api,
  place: PodContainer,
  service: string,
  request: ExecRequest,
): Promise<Exit> {
  const exec = execOf(api, place, service);
  if (!request.collect?.globs.length) return execIn(exec, service, request);
  const { prepareCollectionIn } = await import("./files.js");
  const wanted = { ...request.collect, cwd: request.cwd };
  const collect = await prepareCollectionIn((command) => exec({ ...command, signal: request.signal }), service, wanted);
  const exit = await execIn(exec, service, request);
  await collect();
  return exit;
}

/** The API takes no variables and no folder. A shell reads them from stdin, since the cluster's audit log has the arguments. */
function execOf(api: Api, place: PodContainer, service: string): Exec {
  return async ({ argv, env = {}, cwd, input, ...rest }) => {
    const variables = Object.entries(env).map(([name, value]) => word(`${name}=${value}`));
    const program = `${argv.map(word).join(" ")}${input ? "" : " </dev/null"}`;
    // A shell cannot export a name such as `log.level`, and an image need not have `env`.
    const canExport = variables.length > 0 && Object.keys(env).every((name) => /^[A-Za-z_]\w*$/.test(name));
    const setting = canExport
      ? `export ${variables.join(" ")}; exec`
      : ["exec", ...(variables.length > 0 ? ["env"] : []), ...variables].join(" ");
    const line = `${cwd ? `cd -- ${word(cwd)} 2>&1 || exit ${NOT_FOUND}; ` : ""}${setting} ${program}\n`;
    const fed = { argv: ["sh", "-c", READ_AND_RUN], input: Readable.from(after(line, input)) };
    try {
      return await execInPod(api, place, { ...rest, ...(cwd || variables.length > 0 ? fed : { argv, input }) });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const missing = /exec: "[^"]*": [^:]*(not found in \$PATH|: no such file or directory)/.exec(error.message)?.[0];
      const message = `cannot run a command in service ${service}: ${error.message}`;
      if (missing === undefined) throw error.status === 409 ? new Failure(message, { service }) : new Error(message);
      rest.onOutput?.(Buffer.from(`${missing}\n`), "stdout");
      return NOT_FOUND;
    }
  };
}

function word(text: string): string {
  return text.split("\n").map(shellWord).join('"$nl"');
}

async function* after(line: string, input: NodeJS.ReadableStream | undefined): AsyncGenerator<Buffer | string> {
  yield line;
  yield* input ?? [];
}
