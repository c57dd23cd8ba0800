import { CALL_KINDS } from "../../actions/kinds/declarations.js";
import type { ManifestPath } from "../../errors.js";
import { conform } from "../loader/conform.js";
import { type Findings, listed } from "../loader/findings.js";
import { childOf, itemsOf, type MapTree, type Tree, textOf, withEntries } from "../loader/tree.js";
import { placeholdersIn } from "../placeholder.js";
import { suiteFields } from "../schema/phases.js";
import { reachOf } from "./reach.js";

type Key = "headers" | "env";
const KEYS: readonly Key[] = ["headers", "env"];

interface Default {
  name: string;
  value: Tree;
  /** The calls whose responses it reads. */
  needs: string[];
}

interface Setting {
  root: Tree;
  steps: ReadonlySet<string>;
  /** The named calls of `test.before`. */
  before: string[];
  findings: Findings;
}

/** The `headers` and `env` of `test` or of an included file, which each call gets unless it has its own. */
export class Defaults {
  private constructor(
    private readonly setting: Setting,
    private readonly values: Record<Key, ReadonlyMap<string, Default>>,
  ) {}

  static of(root: Tree, test: MapTree, at: ManifestPath, steps: ReadonlySet<string>, findings: Findings): Defaults {
    const before = namesOf(itemsOf(childOf(test, "before")));
    return new Defaults({ root, steps, before, findings }, { headers: new Map(), env: new Map() }).overriddenBy(
      test,
      at,
    );
  }

  overriddenBy(map: MapTree, at: ManifestPath): Defaults {
    const { steps, findings } = this.setting;
    const merged = (key: Key): Map<string, Default> => {
      const [values, written] = [new Map(this.values[key]), map.entries.get(key)];
      if (!written) return values;
      const isNew = (name: string, value: Tree): boolean => !(isNull(value) && values.delete(idOf(key, name)));
      const entries = new Map(written.kind === "map" ? [...written.entries].filter((entry) => isNew(...entry)) : []);
      conform(suiteFields[key], written.kind === "map" ? { ...written, entries } : written, {
        at: [...at, key],
        findings,
      });
      for (const [name, value] of entries) {
        const text = textOf(value);
        if (text === undefined) continue;
        // A name that no call has is left in, for the audit to report.
        const needs = placeholdersIn(text, steps).flatMap((it) =>
          it.kind === "value" && steps.has(it.step) ? it.step : [],
        );
        values.set(idOf(key, name), { name, value, needs });
      }
      return values;
    };
    return new Defaults(this.setting, { headers: merged("headers"), env: merged("env") });
  }

  forAction(action: Tree, at: ManifestPath): Tree {
    if (this.isEmpty || action.kind !== "map") return action;
    const invoke = action.entries.get("invoke");
    const sequence = childOf(invoke, "sequence");
    if (invoke?.kind !== "map" || !sequence) return this.forCall(action, new Set(this.setting.before), at);
    const steps = this.forCalls(sequence, this.setting.before, [...at, "invoke", "sequence"]);
    return withEntries(action, { invoke: withEntries(invoke, { sequence: steps }) });
  }

  forHooks(test: MapTree): { before?: Tree; after?: Tree } {
    const filled = (when: string, past: string[]): Tree | undefined => {
      const hooks = test.entries.get(when);
      return hooks && !this.isEmpty ? this.forCalls(hooks, past, ["phases", "test", when]) : hooks;
    };
    return { before: filled("before", []), after: filled("after", this.setting.before) };
  }

  private get isEmpty(): boolean {
    return this.values.headers.size + this.values.env.size === 0;
  }

  private forCalls(calls: Tree, past: string[], at: ManifestPath): Tree {
    if (calls.kind !== "list") return calls;
    const ran = new Set(past);
    const items = calls.items.map((call, index) => {
      const filled = this.forCall(call, ran, [...at, index]);
      for (const name of namesOf([call])) ran.add(name);
      return filled;
    });
    return { ...calls, items };
  }

  /** A hook may be a bare command. */
  private forCall(call: Tree, ran: ReadonlySet<string>, at: ManifestPath): Tree {
    if (call.kind !== "map") return call;
    const invoke = call.entries.get("invoke");
    if (!invoke) return this.forInvoke(call, ran, at);
    return invoke.kind === "map" ? withEntries(call, { invoke: this.forInvoke(invoke, ran, [...at, "invoke"]) }) : call;
  }

  private forInvoke(invoke: MapTree, ran: ReadonlySet<string>, at: ManifestPath): MapTree {
    const kind = CALL_KINDS.find(({ key }) => invoke.entries.has(key));
    const key = KEYS.find((key) => kind && key in kind.schema.shape);
    const own = key && invoke.entries.get(key);
    if (!key || (own && own.kind !== "map" && !isNull(own))) return invoke;

    const entries = new Map(own?.kind === "map" ? own.entries : []);
    const left = new Map(this.values[key]);
    if (invoke.entries.has("form")) left.delete("content-type");
    for (const [name, value] of entries) if (left.delete(idOf(key, name)) && isNull(value)) entries.delete(name);
    // The call that logs in cannot send the token that it is about to get.
    const due = [...left.values()].filter(({ needs }) => needs.every((step) => ran.has(step)));
    const target = kind?.targetKey ? invoke.entries.get(kind.targetKey) : undefined;
    const reach = target && due.length > 0 ? reachOf(textOf(target) ?? "", this.setting.root, ran) : "own";
    if (reach === "own") for (const { name, value } of due) entries.set(name, value);
    if (reach === "unsure") {
      const names = listed(
        due.map(({ name }) => name),
        "and",
      );
      const message = `may be outside the test stack, so it does not get the default ${names}`;
      this.setting.findings.warn(
        "suspicious",
        at,
        `${message}; set each under its own headers, to a value or to null`,
        target?.offset,
      );
    }
    return withEntries(invoke, { [key]: entries.size > 0 ? { ...own, kind: "map", entries } : undefined });
  }
}

function idOf(key: Key, name: string): string {
  return key === "headers" ? name.toLowerCase() : name;
}

function isNull(tree: Tree): boolean {
  return tree.kind === "scalar" && tree.value === null;
}

function namesOf(calls: Tree[]): string[] {
  return calls.flatMap((call) => textOf(childOf(call, "name")) ?? []);
}
