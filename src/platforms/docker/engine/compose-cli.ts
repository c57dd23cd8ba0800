import { PassThrough } from "node:stream";
import { Failure, messageOf } from "../../../errors.js";
import type { Exit, OutputSink, Programs } from "../../../host/programs.js";
import type { ComposeModel } from "../../../isolation/model.js";
import { composeFileOf, readableModel } from "./compose-output.js";
import { composeCommand } from "./compose-plugin.js";
import { withEngineHost } from "./contexts.js";

/** Where and how Compose runs. A model is fed back in the same setting that resolved it. */
export interface ComposeSetting {
  programs: Programs;
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  signal?: AbortSignal;
  /** Flags that go with every call, such as `--project-directory` and `--env-file`. */
  flags?: string[];
  /** Default: the plugin that `docker compose` would run. */
  command?: string[];
}

export interface ComposeCall {
  /** Defaults for the environment. */
  variables?: Record<string, string>;
  /** Compose starts at once, and gets the model when this resolves. If it rejects, so does the call. */
  after?: Promise<unknown>;
  onOutput?: OutputSink;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export type ComposeExit = Exit & { stdout: string; stderr: string };

class ComposeMissingError extends Error {
  constructor(cause: string) {
    super(`Docker Compose 2 or later is needed: https://docs.docker.com/compose/install/ (${cause})`);
  }
}

const NO_PLUGIN = /is not a docker command|unknown command: docker compose|^Usage: +docker \[OPTIONS\]/m;

export class ComposeCli {
  constructor(readonly setting: ComposeSetting) {}

  /** The model that these flags (`-f`, `-p`, `--profile`) resolve to. A `Failure` says what Compose objects to. */
  async resolve(flags: string[], more: { services?: string[]; input?: string } = {}): Promise<ComposeModel> {
    const print = (format: string): Promise<ComposeExit> =>
      this.call([...flags, "config", "--format", format, ...(more.services ?? [])], more.input);
    const json = await print("json");
    // Compose cannot print every model as JSON, such as one with a path in `build.ssh`.
    const exit = json.exitCode !== 0 && json.stderr.includes("MarshalJSON") ? await print("yaml") : json;
    if (exit.exitCode !== 0) throw new Failure(`Compose cannot read the stack: ${exit.stderr.trim()}`);
    return readableModel(exit === json ? JSON.parse(exit.stdout) : (await import("yaml")).parse(exit.stdout));
  }

  /** Runs a command, such as `["create"]`, on a model. It goes in on stdin, since it holds secrets. */
  async run(model: ComposeModel, args: string[], { after, ...options }: ComposeCall = {}): Promise<ComposeExit> {
    const file = composeFileOf(model);
    const held = after && new PassThrough();
    after?.then(
      () => held?.end(file),
      () => held?.end(),
    );
    return this.call(["-p", model.name, "-f", "-", ...args], held ?? file, options).finally(() => after);
  }

  private async call(
    args: string[],
    input?: string | PassThrough,
    { variables, ...options }: ComposeCall = {},
  ): Promise<ComposeExit> {
    const env = { ...variables, ...withEngineHost(this.setting.env) };
    const { programs, cwd, flags = [], command = composeCommand(env) } = this.setting;
    const [file = "docker", ...words] = command;
    const signal = options.signal ?? this.setting.signal;
    const exit = await programs
      .capture({ ...options, file, args: [...words, ...flags, ...args], cwd, env, input, signal })
      .catch((error: unknown) => {
        throw signal?.aborted ? error : new ComposeMissingError(messageOf(error));
      });
    if (exit.exitCode !== 0 && NO_PLUGIN.test(exit.stderr)) throw new ComposeMissingError("docker has no such plugin");
    return exit;
  }
}
