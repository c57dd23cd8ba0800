import { type Budget, type MapTree, type Tree } from "../loader/tree.js";
import { type StepNames } from "../placeholder.js";
interface Filling {
    row: MapTree;
    /** The row comes from a file, so its text holds no placeholders. */
    isData: boolean;
    steps: StepNames;
    budget: Budget;
}
/** The way from the action to a value, lists left out. */
type Keys = readonly string[];
/** A table's action with one row's values in it. */
export declare function fillRow(template: MapTree, filling: Filling): MapTree;
/** `user.name` is the column of that name, in any case, else the field `name` of the column `user`. */
export declare function cellOf(row: MapTree, column: string): Tree | undefined;
/** `${row.price}` is a sum in dollars, except in a command, where it may be a script's own. */
export declare function rowPattern(keys: Keys): RegExp;
/** A cell as it was written. */
export declare function cellText(cell: Tree): string;
export {};
