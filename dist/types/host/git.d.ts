/**
 * Git's answer, or undefined when it fails: outside a repository, or with no git installed.
 * Every run asks, and loading execa would take longer than git does.
 */
export declare function git(cwd: string, args: string[]): Promise<string | undefined>;
/** For a command that writes or may reach a remote. Its rejection quotes what git said. */
export declare function runGit(cwd: string, args: string[], env?: Record<string, string>): Promise<string>;
