import type { ManifestPath } from "../../errors.js";
import { type Findings } from "../loader/findings.js";
import { type MapTree, type Tree } from "../loader/tree.js";
/** The `headers` and `env` of `test` or of an included file, which each call gets unless it has its own. */
export declare class Defaults {
    private readonly setting;
    private readonly values;
    private constructor();
    static of(root: Tree, test: MapTree, at: ManifestPath, steps: ReadonlySet<string>, findings: Findings): Defaults;
    overriddenBy(map: MapTree, at: ManifestPath): Defaults;
    forAction(action: Tree, at: ManifestPath): Tree;
    forHooks(test: MapTree): {
        before?: Tree;
        after?: Tree;
    };
    private get isEmpty();
    private forCalls;
    /** A hook may be a bare command. */
    private forCall;
    private forInvoke;
}
