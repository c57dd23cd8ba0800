import type { Judging } from "../reply.js";
import { type Unmet } from "./unmet.js";
export declare function returns({ expect, reply, scope }: Judging): Unmet[];
export declare function equals({ expect, reply, scope, show }: Judging): Unmet[];
export declare function count({ expect, reply, scope, show }: Judging): Unmet[];
export declare function json({ expect, reply, scope, show }: Judging): Unmet[];
/** An array's length, else a numeric `count` or `total`, else the only array field's length. A number is itself. */
export declare function countOf(value: unknown): number | undefined;
