import { type FieldReading } from "../../manifest/field.js";
import type { Judging, Reply } from "../reply.js";
import { type Check } from "./unmet.js";
export declare function returns(templates: string | string[] | undefined, { reply, scope, show }: Judging): Check[];
/** A check for each difference or, under `not`, one for all of them. */
export declare function json(template: unknown, { reply, scope, show, isNegated }: Judging): Check[];
export declare function read(reply: Reply, path: string | undefined): FieldReading;
export declare function notJson(reply: Reply): string;
export declare function absence(why: string, reply: Reply): {
    actual: string;
    unseen?: boolean;
};
