import { type Judging, type Unmet } from "./unmet.js";
export declare function returns({ expect, reply, scope }: Judging): Unmet[];
export declare function equals({ expect, reply, scope, show }: Judging): Unmet[];
export declare function count({ expect, reply, scope, show }: Judging): Unmet[];
export declare function json({ expect, reply, scope, show }: Judging): Unmet[];
