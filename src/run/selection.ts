import type { Part } from "../actions/part.js";
import { isShownAmong, shownName } from "../actions/shown-name.js";
import { UsageError } from "../errors.js";
import { deal } from "../gate/decision/deal.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { nearest } from "../manifest/nearest.js";
import { literalGlob, literalName, namePattern, namesOfAction } from "../manifest/quoting.js";
import type { Action } from "../manifest/schema/actions.js";
import { firstFew } from "../result/excerpt.js";
import type { RunResult } from "../result/schema.js";
import { isCrashTest } from "../result/vocabulary.js";
import { Redactor } from "../secrets/redactor.js";
import { secretValues } from "./known-secrets.js";
import type { AttemptOptions } from "./options.js";

/** The actions to run, in the manifest's order. A shard may be empty. */
export function selectActions(loaded: LoadedManifest, options: AttemptOptions): Action[] {
  const { only = [], tags = [], noStack, shard, retry, command } = options;
  if (command) return [{ name: command.name, invoke: { run: command.name } }];
  const all = loaded.manifest.phases.test.actions;
  const named = only.length === 0 ? undefined : actionsNamed(loaded, only, options.env ?? process.env);
  const known = [...new Set(all.flatMap((action) => action.tags ?? []))];
  const unknown = tags.find((tag) => !known.includes(tag));
  if (unknown !== undefined)
    throw new UsageError(`no action has the tag ${JSON.stringify(unknown)}. ${offer("tags", known)}`);

  const chosen = all.filter(
    (action) =>
      (named?.has(action) ?? true) &&
      (tags.length === 0 || tags.some((tag) => action.tags?.includes(tag))) &&
      (!noStack || action.needsStack === false),
  );
  if (chosen.length === 0)
    throw new UsageError(`the selection matches no action${noStack ? " that has needsStack: false" : ""}`);
  const dealt = shard === undefined ? chosen : deal(chosen, shard, options.times);
  // Any action may be what makes a service crash.
  if (retry === undefined || retry.some(isCrashTest)) return dealt;
  const isRetried = isShownAmong(retry);
  return dealt.slice(0, dealt.findLastIndex(({ name }) => isRetried(name)) + 1);
}

/** How much of each action these options ask for. */
export function partsOf({ only = [], cases = {}, shard, times }: AttemptOptions): (action: Action) => Part {
  const patterns = only.map(onlyPattern);
  return (action) => {
    if (!action.junit) return { shard, times };
    const asked = patterns.flatMap((pattern) => pattern(action) ?? []);
    const globs = asked.includes(true) ? [] : (asked as string[]);
    const given = Object.hasOwn(cases, action.name) ? cases[action.name] : undefined;
    if (globs.length === 0) return { shard, times, cases: given && { names: given } };
    const exact = globs.flatMap((glob) => literalName(glob) ?? []);
    const names = given ?? (exact.length === globs.length ? exact : undefined);
    const wanted = (given?.map(literalGlob) ?? globs).map((glob) => ({ glob, pattern: namePattern(glob) }));
    return { shard, times, cases: { names, only: wanted } };
  };
}

function actionsNamed(loaded: LoadedManifest, only: string[], env: NodeJS.ProcessEnv): Set<Action> {
  const matched = only.map(matcherAmong(loaded.manifest.phases.test.actions));
  // One misspelt pattern among several would otherwise leave its tests out unseen.
  const idle = only.find((_, index) => matched[index]?.length === 0);
  if (idle !== undefined) throw new UsageError(describeNoMatch(loaded, idle, env));
  return new Set(matched.flat());
}

/** A row's name may hold a secret, and the run has no redactor yet. */
function describeNoMatch(loaded: LoadedManifest, glob: string, env: NodeJS.ProcessEnv): string {
  const redactor = new Redactor();
  for (const [name, value] of secretValues(loaded, env)) redactor.add(name, value);
  const problem = `--only ${JSON.stringify(redactor.text(glob))} matches no action.`;
  const names = loaded.manifest.phases.test.actions.map(({ name }) => redactor.text(shownName(redactor, name)));
  // A row's own name, without its table's.
  const near = names.find((name) => name.endsWith(` > ${glob}`)) ?? nearest(glob, names);
  const hint = near === undefined ? "" : `Did you mean ${JSON.stringify(near)}? `;
  return `${problem} ${hint}${offer("actions", names)}`;
}

/** The actions that one `--only` matches. A run of the base names each row of a table, so exact names are looked up. */
function matcherAmong(actions: Action[]): (glob: string) => Action[] {
  const byName = new Map<string | undefined, Action[]>();
  for (const action of actions) {
    for (const name of namesOfAction(action.name)) if (!byName.get(name)?.push(action)) byName.set(name, [action]);
  }
  const suites = actions.filter(({ junit }) => junit);
  return (glob) => {
    const [name, pattern] = [literalName(glob), onlyPattern(glob)];
    const isShown = isShownAmong([name ?? glob]);
    return [
      ...(byName.get(name) ?? actions.filter((action) => isShown(action.name))),
      ...(name === undefined ? actions : suites).filter((action) => pattern(action)),
    ];
  };
}

/** What one `--only` asks of an action: all of it, the cases that a glob matches, or nothing. */
function onlyPattern(glob: string): (action: Action) => true | string | undefined {
  const whole = namePattern(glob);
  // The action's own name may hold " > " too.
  const cuts = [...glob.matchAll(/ > /g)].map(({ index }) => ({
    action: namePattern(glob.slice(0, index)),
    cases: glob.slice(index + 3),
  }));
  return ({ name, junit }) =>
    namesOfAction(name).some((one) => whole.test(one)) ||
    (junit ? cuts.find((cut) => cut.action.test(name))?.cases : undefined);
}

export function needsStack(actions: Action[]): boolean {
  return actions.some((action) => action.needsStack !== false && action.skip === undefined);
}

export function describeSelection({ only, tags, noStack, command }: AttemptOptions): RunResult["selection"] {
  if (command) return { only: [literalGlob(command.name)] };
  if (!only?.length && !tags?.length && !noStack) return undefined;
  return {
    only: only?.length ? only : undefined,
    tags: tags?.length ? tags : undefined,
    noStack: noStack || undefined,
  };
}

function offer(what: string, names: string[]): string {
  if (names.length === 0) return `The manifest has no ${what}.`;
  return `Its ${what}: ${firstFew(names, 10)}.`;
}
