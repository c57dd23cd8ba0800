import { childOf, type Tree, textOf } from "../loader/tree.js";
import type { StepNames } from "../placeholder.js";
import { liveName, sketchTarget } from "../target.js";

/**
 * Whether a request goes to what is under test, and so may carry its credentials.
 * `outside` is plain from how it is written: another host's URL, or the live stack.
 */
export function reachOf(template: string, root: Tree, steps: StepNames): "own" | "outside" | "unsure" {
  // In `api{{list.next}}` the value is a path.
  const target = sketchTarget(template.replace(/^((?:\w+ +)?\w[\w.:-]*\w)\{/, "$1/{"), steps);
  if (target?.kind === "dynamic") return "unsure";
  if (target?.kind === "url") return isLocal(target.url) ? "own" : "outside";
  if (target?.kind !== "named") return "own";
  const targets = childOf(root, "targets");
  const base = textOf(childOf(targets, target.name));
  if (base === undefined) return liveName(target.name) ? "outside" : "own";
  if (isLocal(base)) return "own";
  // With no stack of its own, a manifest tests its targets. Of several hosts, any may be a third party's.
  const bases = targets?.kind === "map" ? [...targets.entries.values()].map((one) => textOf(one) ?? "") : [];
  const hosts = new Set(bases.filter((one) => !isLocal(one)).map((one) => one.split("/", 3).join("/")));
  return hosts.size === 1 && !childOf(childOf(root, "phases"), "launch") ? "own" : "unsure";
}

function isLocal(url: string): boolean {
  return /^\s*https?:\/\/(([\w-]+\.)*localhost|127(\.\d+){3}|\[::1\])(:(\d+|\{[\w-]+\}))?([/?]|$)/i.test(url);
}
