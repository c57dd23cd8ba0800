import { type Judging, type Unmet } from "./unmet.js";
/** How the call ended. Success is expected unless `exitCode`, `status` or `error` says otherwise. */
export declare function ending({ expect, reply, scope, show }: Judging): Unmet[];
export declare function headers({ expect, reply, scope, show }: Judging): Unmet[];
export declare function maxMs({ expect, reply }: Judging): Unmet[];
/** A key that this kind of call cannot answer must not pass unseen. */
export declare function misplaced({ expect, reply }: Judging): Unmet[];
