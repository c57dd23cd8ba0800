import type { RunInfo } from "../../../context.js";
import { type Scope } from "../../../manifest/template.js";
import { type TargetContext } from "../../targets.js";
export type Address = {
    url: URL;
    headers: Record<string, string>;
    sse: boolean;
    service?: string;
} | {
    command: string;
    args: string[];
    env: Record<string, string>;
    cwd: string;
    isolate?: boolean;
};
/** An MCP server that the manifest or the emitted file names. */
export interface Server {
    /** `group.service`, or the key in `mcpServers`. */
    name: string;
    live: boolean;
    locate(scope: Scope): Promise<Address>;
}
export declare function declaredServers(from: TargetContext): (Server & {
    group: string;
    service: string;
})[];
/** The servers in the file of `connection.emit`. It is no template, but `${NAME}` is read as MCP clients read it. */
export declare function emittedServers(from: TargetContext): Server[];
export declare function emitPath({ loaded, place, scope }: RunInfo): string | undefined;
