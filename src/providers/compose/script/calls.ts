import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunContext } from "../../../context.js";
import { credentialsOf, withPlaceholders } from "../../../egress/placeholders.js";
import { Failure, messageOf } from "../../../errors.js";
import {
  composeIndex,
  type Invocation,
  parseInvocation,
  valuesOf,
} from "../../../platforms/docker/engine/compose-args.js";
import { composeFileOf } from "../../../platforms/docker/engine/compose-output.js";
import type { GuardOptions } from "../../../platforms/guard.js";
import { ScriptModels } from "./model.js";
import { requestOf } from "./request.js";
import type { Answer, Call } from "./shim.js";

const NO_PROJECT = ["", "help", "version", "ls"];
/** Given only a project's name, Compose does these from the containers' labels, and no file has to be read. */
const BY_LABELS = "exec ps logs top port cp kill pause unpause events stats attach wait images".split(" ");

/** Turns the Compose commands of scripts, where they mean the stack, to the run's copy. */
export class ComposeCalls {
  private readonly context: RunContext;
  private readonly models: ScriptModels;
  /** One model at a time, since each leases ports and makes copies. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    context: RunContext,
    private readonly folder: string,
    private readonly options: GuardOptions,
  ) {
    this.context = withPlaceholders(context);
    this.models = new ScriptModels(this.context);
  }

  async answer(call: Call): Promise<Answer> {
    try {
      return await this.redirect(call);
    } catch (error) {
      const { help, output } = error instanceof Failure ? error.blame : {};
      const lines = [output, `testenv: ${messageOf(error)}`, help && `help: ${help}`];
      return { exit: { code: 1, text: lines.filter(Boolean).join("\n") } };
    }
  }

  async close(): Promise<void> {
    await this.queue;
    await this.models.close();
  }

  private async redirect(call: Call): Promise<Answer> {
    const { context } = this;
    const at = composeIndex(call.args);
    if (at === undefined) return {};
    const invocation = parseInvocation(call.args.slice(at + 1));
    if (NO_PROJECT.includes(invocation.verb)) return {};
    await this.options.claim();
    const request = await requestOf(context, call, invocation);
    if (request === undefined) return {};

    const display = invocation.flags.filter((flag) => !/^--(file|profile|env-file|project-directory)=/.test(flag));
    const start = [...call.args.slice(0, at + 1), ...display, "-p", context.place.project];
    const env = Object.fromEntries(credentialsOf(context).map(({ name, placeholder }) => [name, placeholder]));
    if (BY_LABELS.includes(invocation.verb)) {
      return this.leasedPort(invocation) ?? { args: [...start, ...invocation.rest], env };
    }

    const making = this.queue.then(() => this.models.modelFor(request));
    this.queue = making.catch(() => {});
    const { model, flags, variables } = await making;
    await this.options.syncPorts();
    const path = join(this.folder, `${randomUUID()}.json`);
    writeFileSync(path, composeFileOf(model), { mode: 0o600 });
    return { args: [...start, ...flags, "-f", path, ...invocation.rest], env: { ...env, ...variables }, model: path };
  }

  /** Compose cannot tell: behind the sidecar a service publishes nothing, and for a router it publishes twice. */
  private leasedPort({ verb, services: [service = "", target], options }: Invocation): Answer | undefined {
    const { loaded, ledger } = this.context;
    const replica = Number(valuesOf(options, "--index").at(-1)) || 1;
    if (verb !== "port" || (replica > 1 && !loaded.manifest.phases.launch?.egress)) return undefined;
    const protocol = valuesOf(options, "--protocol").at(-1) ?? "tcp";
    const { ports = [] } = ledger.record.layout?.services[service] ?? ledger.record.scriptServices?.[service] ?? {};
    const found = ports.find((it) => String(it.containerPort) === target && it.protocol === protocol);
    return found && { exit: { code: 0, text: `${found.host}:${found.port + replica - 1}` } };
  }
}
