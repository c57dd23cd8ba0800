import { InvalidArgumentError, Option } from "commander";
import { parseShard } from "../run/shard.js";

// Functions, since commander keeps state in an Option and several commands share these.
export const flags = {
  profile: () => new Option("--profile <name>", "a profile of requires.profiles"),
  newSlot: () => new Option("--slot <slot>", "the run's name (default: 10 random characters)"),
  keptSlot: () => new Option("--slot <slot>", "which kept stack (default: this manifest's only one)"),
  src: () => new Option("--src <folder>", "{src} (default: the folder that holds .testenv)"),
  workdir: () => new Option("--workdir <folder>", "{workdir}, where commands run"),
  param: () => new Option("--param <name=value>", "a parameter of params; repeatable").argParser(pair),
  runClass: () =>
    new Option("--run-class <class>", "what the run is for").choices(["red", "green", "regression", "adhoc"]),
  commit: () => new Option("--commit <sha>", "the commit to record (default: git's)"),
  branch: () => new Option("--branch <name>", "the branch to record (default: git's)"),
  output: () => new Option("--output <file>", "also write the RunResult here"),
  only: () => new Option("--only <glob>", "only such actions, or cases as 'ACTION > CASE'; repeatable").argParser(list),
  tag: () => new Option("--tag <tag>", "only actions with this tag; repeatable").argParser(list),
  noStack: () => new Option("--no-stack", "only actions with needsStack: false"),
  shard: () => new Option("--shard <i/n>", "the i-th of n parts of the actions").argParser(shard),
  retries: () => new Option("--retries <n>", "retry failed actions on a fresh stack").argParser(atLeast(0)),
  concurrency: () => new Option("--concurrency <n>", "how many actions run at once").argParser(atLeast(1)),
  fresh: () => new Option("--fresh", "restore no checkpoint, and save a new one"),
  events: () => new Option("--events <file>", "write events as they happen, a JSON object a line"),
  keepFor: () => new Option("--keep-for <minutes>", "how long a kept stack stays (default: 480)").argParser(minutes),
};

export function list(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function atLeast(least: number): (value: string) => number {
  return (value) => {
    if (/^\d{1,6}$/.test(value) && Number(value) >= least) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
  };
}

function minutes(value: string): number {
  if (Number(value) > 0 && Number(value) <= 525_600) return Number(value);
  throw new InvalidArgumentError("Give a number of minutes above 0, and at most a year's.");
}

function pair(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = value.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return { ...earlier, [value.slice(0, at)]: value.slice(at + 1) };
}

function shard(value: string): { index: number; total: number } {
  const parsed = parseShard(value);
  if (parsed) return parsed;
  throw new InvalidArgumentError("Write it as I/N, from 1/N to N/N.");
}
