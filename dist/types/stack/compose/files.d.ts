/** The files that Compose reads when it is given none. Once one `-f` is given, it has to be told these too. */
export declare function defaultFiles(cwd: string, env: Record<string, string>, envFiles: string[]): string[];
