import { relative, resolve } from "node:path";
import type { RunContext } from "../../context.js";
import { messageOf } from "../../errors.js";
import type { Action } from "../../manifest/schema/actions.js";
import { renderShell, renderText, type Scope } from "../../manifest/template.js";
import { firstFew } from "../../result/excerpt.js";
import type { TestResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import type { CommandInvoke } from "../kinds/command/declaration.js";
import { isCommand } from "../kinds/command/declaration.js";
import type { Verdict } from "../outcome.js";
import { Sources } from "./place.js";
import { type NodeIds, type Selectors, selectorsOf } from "./selectors.js";

/** The cases that are needed of an action. */
export interface WantedCases {
  /** Absent when a glob asks for them, which only a whole run can answer. */
  names?: string[];
  /** For `--only`: each must match a case, and other cases are left out of the result. */
  only?: { glob: string; pattern: RegExp }[];
}

export interface CaseRun {
  context: RunContext;
  action: Action;
  scope: Scope;
  /** Runs the action as it is written, or with another command and more values for that to read. */
  run(instead?: { invoke: CommandInvoke; scope: Scope }): Promise<Verdict>;
}

const VALUES = "testenv-cases";
const PLACEHOLDER = /(?<![${])\{tests(?:\.(pattern|files))?\}/g;
const AFTER_PATTERN_OPTION = /(?:^|\s)(?:-t|-g|-run|--grep|--testNamePattern|--test-name-pattern)(?:=|\s+)['"]?$/;
/** Linux takes 128 KiB in one argument, and macOS 256 KiB in all of them. */
const MOST_BYTES = 60_000;

/** Runs the wanted cases by `rerun`. What that does not run, the whole command has to. */
export async function runCases(wanted: WantedCases, caseRun: CaseRun): Promise<Verdict> {
  const { context, action, run } = caseRun;
  const { names = [], only } = wanted;
  const instead = names.length > 0 ? rerunOf(names, caseRun) : undefined;
  if (!instead) return chosen(await run(), only);
  const rerun = await run(instead);
  // Runners list the cases that a pattern left out as skipped.
  const ran = rerun.tests?.filter(({ status }) => status !== "skip") ?? [];
  const byName = new Map(ran.map((test) => [context.redactor.result({ name: test.name }).name, test]));
  const missed = names.filter((name) => !byName.has(name));
  if (missed.length === 0) return chosen({ ...rerun, tests: ran, partial: true }, only);
  context.journal.warn(`rerun did not run ${firstFew(missed, 3)}, so the whole command ran`, action.name);
  const whole = await run();
  // A case's second go on one stack may pass on what its first left behind.
  const failed = new Map(ran.filter(({ status }) => isFailure(status)).map((test) => [test.name, test]));
  const tests = whole.tests?.map((test) => (test.status === "pass" && failed.get(test.name)) || test);
  const relapsed = whole.status === "pass" && tests?.some(({ status }) => isFailure(status));
  return chosen({ ...whole, ...(relapsed && { status: "fail", reason: rerun.reason }), tests }, only);
}

function rerunOf(names: string[], caseRun: CaseRun): { invoke: CommandInvoke; scope: Scope } | undefined {
  const { context, action } = caseRun;
  const { invoke, rerun } = action;
  if (rerun === undefined || !isCommand(invoke)) return undefined;
  const selectors = selectorsOf(names, nodeIdsOf(invoke, caseRun));
  const scope = { ...caseRun.scope, values: new Map(caseRun.scope.values).set(VALUES, selectors) };
  // Each becomes a value like a step's, which reaches the shell in a variable and so stays text.
  const run = rerun.replace(PLACEHOLDER, (_, form: keyof Selectors | undefined, at: number) => {
    const key = form ?? (AFTER_PATTERN_OPTION.test(rerun.slice(0, at)) ? "pattern" : "words");
    if (key === "pattern") return `{{${VALUES}.pattern}}`;
    return selectors[key].map((_, index) => `{{${VALUES}.${key}[${index}]}}`).join(" ");
  });
  try {
    const { script, env } = renderShell(run, scope);
    if (Buffer.byteLength(script + Object.values(env).join("")) > MOST_BYTES) return undefined;
  } catch (error) {
    const why = messageOf(error).replace(/\{\{testenv-cases\.\S*\}\}/, "{tests}");
    context.journal.warn(`the whole command ran in place of rerun: ${why}`, action.name);
    return undefined;
  }
  return { invoke: { ...invoke, run }, scope };
}

function nodeIdsOf({ cwd = ".", service }: CommandInvoke, { context: { place }, scope }: CaseRun): NodeIds {
  const folder = resolve(place.workdir, service === undefined ? renderText(cwd, scope) : ".");
  const sources = new Sources(place, [folder]);
  return (dotted) => {
    const { file = "", classes = [] } = sources.module(dotted) ?? {};
    if (!file.endsWith(".py")) return undefined;
    // A container has the file elsewhere, most often where its dotted name says.
    const inside = `${dotted
      .split(".")
      .slice(0, -classes.length || undefined)
      .join("/")}.py`;
    return [service === undefined ? relative(folder, resolve(place.workdir, file)) : inside, ...classes].join("::");
  };
}

/** The verdict on the cases that `--only` names, and on what the runner reported in place of cases. */
function chosen(verdict: Verdict, only: WantedCases["only"]): Verdict {
  const { tests: all } = verdict;
  if (!only || !all) return verdict;
  const idle = only.find(({ pattern }) => !all.some(({ name }) => pattern.test(name)));
  if (idle) {
    const offer = firstFew(
      all.map(({ name }) => name),
      10,
    );
    return { ...verdict, status: "error", reason: `no case matches ${JSON.stringify(idle.glob)}. Its cases: ${offer}` };
  }
  const isKept = ({ name, invented }: TestResult): boolean =>
    invented === "hook" || name === "(command)" || only.some(({ pattern }) => pattern.test(name));
  const tests = all.filter(isKept);
  const failed = tests.filter(({ status }) => isFailure(status)).map(({ name }) => name);
  const rest = { ...verdict, tests, partial: true };
  if (failed.length > 0) {
    return { ...rest, reason: `${failed.length} of ${tests.length} cases failed: ${firstFew(failed, 3)}` };
  }
  if (isFailure(verdict.status) && !all.some(({ status }) => isFailure(status))) return rest;
  const { evidenceRef, artifacts, service } = verdict;
  const passed = { evidenceRef, artifacts, service, tests, partial: true };
  if (tests.some(({ status }) => status === "pass")) return { ...passed, status: "pass" };
  return { ...passed, status: "skip", skipped: "declared", reason: "the chosen cases were skipped" };
}
