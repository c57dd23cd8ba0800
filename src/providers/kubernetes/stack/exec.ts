import { Readable } from "node:stream";
import { Failure } from "../../../errors.js";
import type { Exit } from "../../../host/programs.js";
import { shellWord } from "../../../manifest/quoting.js";
import { type Exec, execIn } from "../../../platforms/containers/exec.js";
import { type Api, ApiError } from "../../../platforms/kubernetes/api.js";
import { execInPod, type PodContainer } from "../../../platforms/kubernetes/exec.js";
import type { ExecRequest } from "../../provider.js";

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
  const { signal } = request;
  const { prepareCollection, tarByExec } = await import("../../../platforms/containers/collect.js");
  let found = "";
  const onOutput = (chunk: Buffer): void => {
    found += chunk;
  };
  if ((await exec({ argv: ["sh", "-c", "pwd; command -v tar >/dev/null"], onOutput, signal })) !== 0) {
    throw new Failure(`cannot fetch files from service ${service}: its image needs sh and tar`, {
      help: "run the command on the host, or in a service whose image has them",
    });
  }
  const archive = (path: string): Promise<Readable | undefined> =>
    tarByExec((command) => exec({ ...command, signal }), path);
  const collect = await prepareCollection({ workdir: found.trim(), archive }, { ...request.collect, cwd: request.cwd });
  const exit = await execIn(exec, service, request);
  await collect();
  return exit;
}

/** The API takes no variables and no folder. A shell reads them from stdin, since the cluster's audit log has the arguments. */
function execOf(api: Api, place: PodContainer, service: string): Exec {
  return async ({ argv, env = {}, cwd, input, ...rest }) => {
    const variables = Object.entries(env).map(([name, value]) => word(`${name}=${value}`));
    const line = [
      cwd ? `cd -- ${word(cwd)} 2>&1 || exit ${NOT_FOUND}; ` : "",
      variables.length > 0 ? `export ${variables.join(" ")}; ` : "",
      `exec ${argv.map(word).join(" ")}${input ? "" : " </dev/null"}\n`,
    ].join("");
    const fed = { argv: ["sh", "-c", READ_AND_RUN], input: Readable.from(after(line, input)) };
    try {
      return await execInPod(api, place, { ...rest, ...(cwd || variables.length > 0 ? fed : { argv, input }) });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const missing = /exec: "[^"]*": [^:]*(not found in \$PATH|: no such file or directory)/.exec(error.message)?.[0];
      if (missing === undefined)
        throw new Failure(`cannot run a command in service ${service}: ${error.message}`, { service });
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
