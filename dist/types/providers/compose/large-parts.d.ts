import type { Facts } from "../../isolation/rule.js";
export interface BindScope {
    facts: Omit<Facts, "ports">;
    /** What the copy leaves out, and the folders that hold any of that or another mount. */
    leftOut: Set<string>;
    above: Set<string>;
    /** The sources of the stack's binds. */
    mounted: Set<string>;
    /** Other file systems, into which an overlay does not see. */
    mountPoints: Set<string>;
}
export interface LargeParts {
    /** Files and folders to show through an overlay. None, when copying them costs less. */
    paths: string[];
    /** Who can write to a large part that is copied for that reason. */
    writer?: string;
}
/** What of a bind is too large to copy. */
export declare function largeParts(top: string, scope: BindScope): LargeParts;
