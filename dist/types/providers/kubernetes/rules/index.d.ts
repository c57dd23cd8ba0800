import type { KubeObject } from "../objects.js";
import { Draft, type Facts } from "./rule.js";
/** Isolates the objects that were rendered. They themselves are left as they are. */
export declare function rewrite(objects: KubeObject[], facts: Facts): Draft;
