import { relative, resolve } from "node:path";
import { deal, fileKey, type Times } from "../gate/decision/deal.js";
import { filesMatching } from "../host/glob.js";
import { isMap } from "../manifest/field.js";
import type { Action } from "../manifest/schema/actions.js";
import { renderText, type Scope } from "../manifest/template.js";
import type { ActionResult } from "../result/schema.js";
import { isCommand } from "./kinds/command/declaration.js";

interface Shard {
  index: number;
  total: number;
}

/** One shard's part of an action, and the scope that its command reads. */
export interface ShardPart {
  action: Action;
  scope: Scope;
  dealtFiles?: ActionResult["dealtFiles"];
}

const VALUES = "testenv-files";

/** Fills in `{shard}`, `{shards}` and `{files}`. */
export async function shardPartOf(
  written: Action,
  { shard, times, scope, workdir }: { shard: Shard; times: Times | undefined; scope: Scope; workdir: string },
): Promise<ShardPart> {
  const action = { ...(withShard(written, shard) as Action), split: shard.total > 1 };
  const { invoke } = action;
  if (typeof written.split !== "object" || !isCommand(invoke)) return { action, scope };

  const folder = resolve(workdir, invoke.service === undefined ? renderText(invoke.cwd ?? ".", scope) : ".");
  const globs = [written.split.files].flat().map((glob) => renderText(glob, scope));
  const all = (await filesMatching(folder, globs)).map(({ path }) => ({
    path,
    name: fileKey(action.name, relative(workdir, path)),
  }));
  if (all.length === 0) throw new Error(`split.files matches no file: ${globs.join(", ")}`);
  // A name that starts with a dash must not be taken for an option.
  const dealt = deal(all, shard, times).map(({ path }) => relative(folder, path).replace(/^-/, "./-"));
  // Each becomes a value like a step's, which reaches the shell in a variable and so stays text.
  const run = invoke.run.replace(/(?<![${])\{files\}/g, dealt.map((_, index) => `{{${VALUES}[${index}]}}`).join(" "));
  return {
    action: { ...action, invoke: { ...invoke, run } },
    scope: { ...scope, values: new Map(scope.values).set(VALUES, dealt) },
    dealtFiles: { dealt, total: all.length },
  };
}

function withShard(value: unknown, shard: Shard): unknown {
  if (Array.isArray(value)) return value.map((item) => withShard(item, shard));
  if (isMap(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withShard(item, shard)]));
  }
  if (typeof value !== "string") return value;
  return value.replace(/(?<!\$)\{shard(s?)\}/g, (_, plural) => String(plural ? shard.total : shard.index));
}
