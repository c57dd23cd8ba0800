import type { Exit, OutputSink } from "../../../host/programs.js";
import { renderEach, renderShell, renderText } from "../../../manifest/template.js";
import type { ActiveCall } from "../../call.js";
import type { Expecting, Unmet } from "../../expect/unmet.js";
import { Output } from "../../output/output.js";
import { Reply } from "../../reply.js";
import { type CommandInvoke, command as commandKind } from "./declaration.js";

export async function run(invoke: CommandInvoke, active: ActiveCall): Promise<Reply> {
  const { context } = active.caller;
  const wanted = { needles: active.needles, digest: active.action !== undefined };
  const streams = { stdout: new Output(context, wanted), stderr: new Output(context, wanted) };
  const onOutput: OutputSink = (chunk, stream) => streams[stream].push(chunk);
  if (invoke.service === undefined) await active.collector?.beforeHostCommand(invoke.cwd, active.values.scope);
  const started = performance.now();
  const exit = await execute(invoke, active, onOutput);
  const durationMs = performance.now() - started;
  const printed = new Set([...streams.stdout.secrets(), ...streams.stderr.secrets()]);
  for (const name of printed) {
    context.journal.warn(`the command \`${commandKind.describe(invoke)}\` printed the secret ${name}`, active.action);
  }
  return new CommandReply({ ...exit, stderr: streams.stderr }, streams.stdout, durationMs);
}

class CommandReply extends Reply {
  constructor(
    override readonly exit: NonNullable<Reply["exit"]>,
    stdout: Output,
    durationMs: number,
  ) {
    super(stdout, durationMs);
  }

  unmet({ expect: { exitCode = 0 } }: Expecting): Unmet[] {
    if (this.exit.exitCode === exitCode) return [];
    return [{ key: "exitCode", expected: `exit code ${exitCode}`, actual: `exit code ${this.exit.exitCode}` }];
  }

  fields(): Record<string, unknown> {
    return { exitCode: this.exit.exitCode, stdout: this.body.text?.trim(), stderr: this.exit.stderr.text?.trim() };
  }

  signature(): unknown {
    return [this.exit.timedOut || this.exit.exitCode, this.outputs.map((output) => output.digest())];
  }
}

function execute(invoke: CommandInvoke, active: ActiveCall, onOutput: OutputSink): Promise<Exit> {
  const { caller, command, values, timeoutMs, live } = active;
  if (command) return command.run(caller.context, onOutput);
  if (invoke.service !== undefined)
    return runInService(invoke, renderText(invoke.service, values.scope), active, onOutput);
  return caller.context.shell(live ? { ...invoke, isolate: false } : invoke, {
    scope: values.scope,
    timeoutMs,
    onOutput,
  });
}

function runInService(invoke: CommandInvoke, service: string, active: ActiveCall, onOutput: OutputSink): Promise<Exit> {
  const { caller, values, timeoutMs } = active;
  const { script, env } = renderShell(invoke.run, values.scope);
  const stack = caller.stacks.stack();
  const exec = active.exec ?? stack?.exec.bind(stack);
  if (!exec) throw new Error(`cannot run a command in service "${service}": the stack is not up`);
  if (!active.exec) active.service = service;
  return exec(service, {
    argv: ["sh", "-c", script],
    env: { ...caller.context.variables(), ...renderEach(invoke.env, values.scope), ...env },
    cwd: invoke.cwd && renderText(invoke.cwd, values.scope),
    collect: active.collector?.beforeServiceCommand(values.scope),
    signal: caller.context.signal,
    timeoutMs,
    onOutput,
  });
}
