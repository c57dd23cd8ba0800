import type { PublishedPort } from "../providers/layout.js";
import type { Instance } from "../providers/provider.js";
/** A deployed stack. */
export interface DeployedStack extends AsyncDisposable {
    /** The environment's name, which is the run's slot: `testenv sweep ENV --yes` removes it. */
    readonly env: string;
    /** What was launched, by service name. */
    readonly entities: ReadonlyMap<string, Entity>;
    readonly outputs: Outputs;
    /** A base URL with no slash at its end: `TESTENV_TARGET_<NAME>`, else the manifest's `targets`, else the service. */
    url(service: string, containerPort?: number): string;
    /** Runs a sh command, or a program with its arguments, in the service. A non-zero exit code does not reject. */
    exec(service: string, command: string | string[], options?: ExecOptions): Promise<ExecResult>;
    logs(service: string, options?: {
        tail?: number;
    }): Promise<string>;
    /** A connected client for an MCP server of `connections` (`service` or `group.service`) or of the emitted file. */
    mcp(name: string): Promise<McpClient>;
    /** Looks at the service now. `status` is a state, such as `running` or `exited`, or a health, such as `healthy`. */
    assertLive(name: string, options?: {
        status?: string;
    }): Promise<Instance>;
    /** Puts the data back as it stood once deployed, and resolves when the stack answers again. */
    reset(): Promise<void>;
    /** Tears the stack down and runs the teardown checks. Safe to repeat. */
    destroy(): Promise<void>;
}
export interface Entity {
    name: string;
    provider: string;
    ports: PublishedPort[];
}
export interface Outputs {
    /** `host:port` of each service's first published port. */
    addresses: Record<string, string>;
    /** Host ports by the key of their placeholder: `api`, `db_5432`. */
    ports: Record<string, number>;
    /** The connection manifest. */
    connection: Record<string, unknown>;
}
export interface ExecOptions {
    env?: Record<string, string>;
    cwd?: string;
    timeoutMs?: number;
}
/** The output is redacted. */
export interface ExecResult {
    exitCode: number;
    timedOut: boolean;
    stdout: string;
    stderr: string;
}
/** The MCP SDK's `Client`. Only these two methods are typed, so that the SDK need not be installed. */
export interface McpClient {
    listTools(): Promise<{
        tools: {
            name: string;
            description?: string;
            inputSchema: unknown;
        }[];
    }>;
    callTool(call: {
        name: string;
        arguments?: Record<string, unknown>;
    }): Promise<Record<string, unknown>>;
}
