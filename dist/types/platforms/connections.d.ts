interface Connection {
    close(): Promise<void>;
}
type Connect<Made extends Connection> = (env: NodeJS.ProcessEnv, cutOff?: AbortSignal) => Promise<Made>;
/** One process's clients of the platforms. Each is made when it is first asked for. */
export declare class Connections {
    readonly env: NodeJS.ProcessEnv;
    private readonly cutOff?;
    private readonly made;
    /** `cutOff` makes every call fail, those under way too. */
    constructor(env?: NodeJS.ProcessEnv, cutOff?: AbortSignal | undefined);
    get<Made extends Connection>(connect: Connect<Made>): Promise<Made>;
    close(): Promise<void>;
}
/** Lends `use` connections of its own. */
export declare function withConnections<T>(env: NodeJS.ProcessEnv | undefined, use: (connections: Connections) => Promise<T>, cutOff?: AbortSignal): Promise<T>;
export {};
