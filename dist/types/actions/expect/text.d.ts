import type { Judging } from "../reply.js";
import { type Unmet } from "./unmet.js";
export declare const TOO_LARGE = "more than 32 MiB, of which only `contains` can be asked";
export declare function contains({ expect, reply, scope, show }: Judging): Unmet[];
export declare function matches({ expect, reply, scope }: Judging): Unmet[];
