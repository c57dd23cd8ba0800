import type { Scope } from "../../../manifest/template.js";
import type { Caller } from "../../caller.js";
import type { Deadline } from "../../deadline.js";
import { type Server } from "./servers.js";
/** By `group.service`, by a service's name alone, or by its key in the emitted file. */
export declare function serverNamed(caller: Caller, name: string): Server;
/** The one server that lists the tool: among the non-live ones, or with `live` among those of the live stack. */
export declare function serverFor(caller: Caller, tool: string, { scope, live, deadline }: {
    scope: Scope;
    live: boolean;
    deadline: Deadline;
}): Promise<Server>;
