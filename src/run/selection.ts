import { UsageError } from "../errors.js";
import { literalGlob } from "../manifest/quoting.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import { firstFew } from "../result/excerpt.js";
import type { RunResult } from "../result/schema.js";
import type { AttemptOptions } from "./options.js";

/**
 * The actions to run, in the manifest's order. Shards are dealt whole actions in turn, so every job that has the
 * same manifest agrees on the split. A shard may be empty.
 */
export function selectActions(manifest: Manifest, options: AttemptOptions): Action[] {
  const { only = [], tags = [], noStack, shard, retry, command } = options;
  if (command) return [{ name: command.name, invoke: { run: command.name } }];
  const all = manifest.phases.test.actions;
  const patterns = only.map(namePattern);
  // One misspelt pattern among several would otherwise leave its tests out unseen.
  const idle = only.find((_, index) => !all.some(({ name }) => patterns[index]?.test(name)));
  if (idle !== undefined)
    throw new UsageError(
      `--only ${JSON.stringify(idle)} matches no action. ${offer(
        "actions",
        all.map(({ name }) => name),
      )}`,
    );
  const known = [...new Set(all.flatMap((action) => action.tags ?? []))];
  const unknown = tags.find((tag) => !known.includes(tag));
  if (unknown !== undefined)
    throw new UsageError(`no action has the tag ${JSON.stringify(unknown)}. ${offer("tags", known)}`);

  const chosen = all.filter(
    (action) =>
      (patterns.length === 0 || patterns.some((pattern) => pattern.test(action.name))) &&
      (tags.length === 0 || tags.some((tag) => action.tags?.includes(tag))) &&
      (!noStack || action.needsStack === false),
  );
  if (chosen.length === 0)
    throw new UsageError(`the selection matches no action${noStack ? " that has needsStack: false" : ""}`);
  const dealt = shard === undefined ? chosen : chosen.filter((_, index) => index % shard.total === shard.index - 1);
  return retry === undefined ? dealt : dealt.slice(0, dealt.findLastIndex(({ name }) => retry.includes(name)) + 1);
}

/** `I/N`, with I from 1 to N. */
export function parseShard(text: string): AttemptOptions["shard"] {
  const [, index = 0, total = 0] = (/^(\d{1,6})\/(\d{1,6})$/.exec(text) ?? []).map(Number);
  return index < 1 || index > total ? undefined : { index, total };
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

/** Names are not paths: `*` and `?` are the only special characters, and they match anything. A backslash escapes. */
export function namePattern(glob: string): RegExp {
  const source = glob.replace(/\\([*?\\])|\*+|[?$()+.[\\\]^{|}]/g, (token, escaped?: string) =>
    token.startsWith("*") ? ".*" : token === "?" ? "." : `\\${escaped ?? token}`,
  );
  return new RegExp(`^${source}$`, "su");
}

function offer(what: string, names: string[]): string {
  if (names.length === 0) return `The manifest has no ${what}.`;
  return `Its ${what}: ${firstFew(names, 10)}.`;
}
