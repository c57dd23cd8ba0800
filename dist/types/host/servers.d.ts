/** The processes that listen on a TCP port, as far as this user may see them, and where they work. */
export declare function listServers(): Promise<{
    pid: number;
    cwd: string;
}[]>;
