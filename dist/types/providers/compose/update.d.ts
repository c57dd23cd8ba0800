import type { RunContext } from "../../context.js";
import type { Layout } from "../layout.js";
import { type Updated, type UpdateRequest } from "../provider.js";
/** Replaces some containers of a kept stack by the launch's own rules. Volumes, ports and the other containers stay. */
export declare function updateCompose(context: RunContext, layout: Layout, request: UpdateRequest): Promise<Updated>;
