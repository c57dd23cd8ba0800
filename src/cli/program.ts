import { existsSync } from "node:fs";
import { Command as Commander, Option } from "commander";
import { VERSION } from "../result/version.js";
import type { Command } from "./command.js";
import { atLeast, flags, list } from "./flags.js";

/** Every command and its flags. A command's code is loaded only when it runs. `words` are those after `--`. */
export function createProgram(words: string[] | undefined, onExit: (exitCode: number) => void): Commander {
  const program = new Commander("testenv")
    .description("Test a throwaway copy of your stack, out of reach of the live one.")
    .version(VERSION)
    .exitOverride()
    .enablePositionalOptions()
    .showHelpAfterError("(add --help for usage)")
    .addHelpText("after", "\nExit codes: 0 pass, 1 fail, 2 bad usage or manifest, 3 could not tell, 130 interrupted.");

  const add = (
    usage: string,
    summary: string,
    load: () => Promise<{ command: Command<never> }>,
    options: Option[] = [],
  ): Commander => {
    const command = program.command(usage, { isDefault: usage.startsWith("run ") }).description(summary);
    for (const option of options) command.addOption(option);
    return command.action(async () =>
      onExit(await (await load()).command(command.args, { ...command.opts<object>(), command: words } as never)),
    );
  };
  const json = (): Option => new Option("--json", "print one JSON document on stdout");
  const place = (): Option[] => [json(), flags.profile(), flags.newSlot(), flags.src(), flags.workdir(), flags.param()];
  const record = (): Option[] => [flags.commit(), flags.branch(), flags.output(), flags.events()];
  const choice = (): Option[] => [flags.only(), flags.tag(), flags.noStack(), flags.shard(), flags.concurrency()];
  const manifest = (): Option => new Option("--manifest <path>", "whose stack, when --slot is not given");

  add("run [manifest]", "start the stack, test it and tear it down (the default)", () => import("./commands/run.js"), [
    ...place(),
    ...choice(),
    ...record(),
    flags.runClass(),
    flags.retries(),
    flags.fresh(),
    new Option("--keep", "leave the stack up when the run does not pass"),
    flags.keepFor(),
  ]).hook("preAction", () => refuseMistypedCommand(program));
  add("validate [manifests...]", "report every problem in a manifest", () => import("./commands/validate.js"), [
    json(),
  ]);
  add(
    "plan [manifest]",
    "show how the stack would be isolated; change nothing",
    () => import("./commands/plan.js"),
    place(),
  );
  add("gate [manifest]", "run, then block only what this change broke", () => import("./commands/gate.js"), [
    ...place(),
    ...choice(),
    ...record(),
    flags.retries(),
    flags.fresh(),
    new Option("--corpus <folder>", "stored results to compare with; a run on the base branch adds its own"),
    new Option("--base <ref>", "the commit to compare with (default: the merge base with the default branch)"),
    new Option("--result <files...>", "judge these results and run nothing"),
  ]);
  add("proof", "show that tests went from red to green", () => import("./commands/proof.js"), [
    json(),
    new Option("--red <file>", "the result before the change").makeOptionMandatory(),
    new Option("--green <file>", "the result after it").makeOptionMandatory(),
  ]);
  add(
    "up [manifest]",
    "start the stack and keep it, or bring the kept one up to date",
    () => import("./commands/up.js"),
    [...place(), flags.fresh(), flags.events(), flags.keepFor()],
  );
  add(
    "test [manifest]",
    "bring a kept stack up to date, and run actions against it",
    () => import("./commands/test.js"),
    [
      json(),
      flags.keptSlot(),
      ...choice(),
      ...record(),
      flags.runClass(),
      new Option("-w, --watch", "run again after each change, until interrupted"),
    ],
  );
  add("status [manifest]", "show a kept stack's services and addresses", () => import("./commands/status.js"), [
    json(),
    flags.keptSlot(),
  ]);
  add("env [manifest]", "print a kept stack's addresses as shell variables", () => import("./commands/env.js"), [
    json(),
    flags.keptSlot(),
  ]);
  add("restart [services...]", "rebuild and restart services of a kept stack", () => import("./commands/restart.js"), [
    json(),
    flags.keptSlot(),
    manifest(),
  ]);
  add("reset [manifest]", "put a kept stack's data back as it was once ready", () => import("./commands/reset.js"), [
    json(),
    flags.keptSlot(),
  ]);
  add("down [manifest]", "tear a kept stack down", () => import("./commands/down.js"), [
    json(),
    flags.keptSlot(),
    flags.events(),
  ]);
  add("logs [services...]", "print the logs of a kept stack", () => import("./commands/logs.js"), [
    flags.keptSlot(),
    manifest(),
    new Option("-f, --follow", "go on until interrupted"),
    new Option("--tail <lines>", "only the last lines").argParser(atLeast(0)),
  ]);
  add("exec <service> <command...>", "run a command in a service of a kept stack", () => import("./commands/exec.js"), [
    flags.keptSlot(),
    manifest(),
    new Option("-t, --tty", "give it a terminal (default: when stdin and stdout are one)"),
    new Option("-T, --no-tty", "give it none"),
    new Option("-i, --interactive", "pass stdin on, as is the default"),
  ]).passThroughOptions();
  add("sweep [slot]", "list what dead runs, or that slot, left", () => import("./commands/sweep.js"), [
    json(),
    new Option("--yes", "remove it"),
    new Option("--checkpoints", "remove all checkpoints, and do nothing else"),
  ]);
  add("init [folder]", "write a first manifest and workflow", () => import("./commands/init.js"), [
    json(),
    new Option("--compose <file>", "a compose file (default: the ones Compose finds); repeatable").argParser(list),
    // Node takes --env-file for itself, wherever it stands.
    new Option("--dotenv <file>", "an env file for interpolation, in place of .env; repeatable").argParser(list),
    new Option("--provider <name>", "the key of launch to write (default: compose, if there is a compose file)"),
    new Option("--no-workflow", "write only the manifest"),
  ]);
  add("doctor [manifest]", "check this machine and say how to fix it", () => import("./commands/doctor.js"), [
    json(),
    flags.profile(),
  ]);
  add("report <file>", "render a RunResult", () => import("./commands/report.js"), [
    json(),
    new Option("--format <format>", "what to render (default: by --output's extension, else html)").choices([
      "html",
      "junit",
      "markdown",
    ]),
    new Option("--output <file>", "where to write it"),
    new Option("--corpus <folder>", "stored results, for the decision and history"),
    new Option("--base <ref>", "with --corpus, the commit to compare with"),
  ]);
  add("history", "show the failing, flakiest and slowest tests", () => import("./commands/history.js"), [
    json(),
    new Option("--corpus <folder>", "stored results (default: the runs in .testenv/runs)"),
    new Option("--format <format>", "what to render (default: by --output's extension, else text)").choices([
      "text",
      "html",
      "markdown",
    ]),
    new Option("--output <file>", "where to write it"),
  ]);
  add(
    "schema [name]",
    "print the JSON Schema of manifest, actions, result or decision",
    () => import("./commands/schema.js"),
    [json()],
  );
  for (const command of program.commands.filter((it) => /^(run|test)$/.test(it.name()))) {
    command
      .usage("[options] [manifest] [-- command...]")
      .option("--no-isolate", "let the command after -- reach the live stack's ports and the engine itself")
      .addHelpText("after", "\nA command after -- runs in place of the actions, and needs no manifest.")
      .hook("preAction", () => checkCommand(command, words));
  }
  return program;
}

function checkCommand(command: Commander, words: string[] | undefined): void {
  if (words === undefined) {
    if (command.opts().isolate) return;
    command.error(
      "error: --no-isolate is for a command after --; in the manifest, write `isolate: false` beside `run`",
    );
  }
  if (words.length === 0) command.error("error: a command must follow --, as in `testenv run -- pytest`");
  const choosing = { only: "--only", tag: "--tag", stack: "--no-stack", shard: "--shard" };
  const clash = Object.entries(choosing).find(([key]) => command.getOptionValueSource(key) === "cli");
  if (clash) command.error(`error: ${clash[1]} chooses among the manifest's actions, which the command replaces`);
}

/** With no command, a first word is the manifest of `run`. One that is no path was meant as a command. */
function refuseMistypedCommand(program: Commander): void {
  const [word = ""] = program.args;
  if (word === "run" || !/^[a-z]+$/.test(word) || existsSync(word)) return;
  const known = program.commands.map((command) => command.name()).join(", ");
  program.error(`error: there is no command, file or folder ${word}; the commands are ${known}`);
}
