import type { Exit, OutputSink } from "../host/programs.js";
import type { CommandInvoke } from "../manifest/schema/actions.js";
import { renderEach, renderShell, renderText } from "../manifest/template.js";
import type { Exchange } from "./call.js";
import { Output } from "./output/output.js";
import { Reply } from "./reply.js";

export async function runCommand(invoke: CommandInvoke, exchange: Exchange): Promise<Reply> {
  const { context } = exchange.caller;
  const wanted = { needles: exchange.needles, digest: exchange.action !== undefined };
  const streams = { stdout: new Output(context, wanted), stderr: new Output(context, wanted) };
  const onOutput: OutputSink = (chunk, stream) => streams[stream].push(chunk);
  if (invoke.service === undefined) await exchange.harvest?.beforeHostCommand(invoke.cwd, exchange.memory.scope);
  const started = performance.now();
  const exit = await execute(invoke, exchange, onOutput);
  const durationMs = performance.now() - started;
  const printed = new Set([...streams.stdout.secrets(), ...streams.stderr.secrets()]);
  for (const name of printed) {
    context.journal.warn(`the command \`${firstLine(invoke.run)}\` printed the secret ${name}`, exchange.action);
  }
  return new Reply({ kind: "command", ...exit, stderr: streams.stderr }, streams.stdout, durationMs);
}

export function firstLine(script: string): string {
  const [first = "", ...rest] = script.trim().split("\n");
  return rest.length > 0 ? `${first} ...` : first;
}

function execute(invoke: CommandInvoke, exchange: Exchange, onOutput: OutputSink): Promise<Exit> {
  const { caller, command, memory, timeoutMs, live } = exchange;
  if (command) return command.run(caller.context, onOutput);
  if (invoke.service !== undefined)
    return runInService(invoke, renderText(invoke.service, memory.scope), exchange, onOutput);
  return caller.context.shell(live ? { ...invoke, isolate: false } : invoke, {
    scope: memory.scope,
    timeoutMs,
    onOutput,
  });
}

function runInService(invoke: CommandInvoke, service: string, exchange: Exchange, onOutput: OutputSink): Promise<Exit> {
  const { caller, memory, timeoutMs } = exchange;
  const { script, env } = renderShell(invoke.run, memory.scope);
  const stack = caller.reach.stack();
  const exec = exchange.exec ?? stack?.exec.bind(stack);
  if (!exec) throw new Error(`cannot run a command in service "${service}": the stack is not up`);
  if (!exchange.exec) exchange.service = service;
  return exec(service, {
    argv: ["sh", "-c", script],
    env: { ...caller.context.variables(), ...renderEach(invoke.env, memory.scope), ...env },
    cwd: invoke.cwd && renderText(invoke.cwd, memory.scope),
    collect: exchange.harvest?.beforeServiceCommand(memory.scope),
    signal: caller.context.signal,
    timeoutMs,
    onOutput,
  });
}
