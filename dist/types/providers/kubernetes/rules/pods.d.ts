import { type Fields } from "../objects.js";
import type { Draft } from "./rule.js";
/** A pod that has the node make its folder is ready to find it empty. */
export declare function nodeFolders(draft: Draft): void;
export declare function nodeAccess(draft: Draft): void;
/** By either of these the scheduler would put the copy before the live stack. */
export declare function scheduling(draft: Draft): void;
/** Whether Pod Security's `baseline` would refuse it. In doubt it would, since that level forbids harmless things too. */
export declare function exceedsBaseline(pod: Fields): boolean;
