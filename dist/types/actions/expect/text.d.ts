import { type Scope } from "../../manifest/template.js";
import type { Judging } from "../reply.js";
import { type Check } from "./unmet.js";
export declare const TOO_LARGE = "more than 32 MiB, of which only `contains` can be asked";
export declare function contains(templates: string | string[] | undefined, { reply, scope, show }: Judging): Check[];
export declare function matches(template: string | undefined, { reply, scope }: Judging): Check[];
export declare function isMatch(template: string, scope: Scope, text: string): boolean;
/** A pattern that backtracks without end would block signals and teardown too. Only `vm` can stop one. */
export declare function withinMatchTime<T>(key: string, run: () => T): T;
