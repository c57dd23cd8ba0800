import type { HostContext } from "../../../../context.js";
import { type Enclosure } from "./enclosure.js";
/** Commands join it by `nsenter`, and so stay our own children. Root needs no user namespace. */
export declare function namespaceEnclosure(context: HostContext): Enclosure;
