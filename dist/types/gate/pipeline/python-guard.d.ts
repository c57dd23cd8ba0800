/** Points packages installed with `pip install -e` at the base's checkout, and notes what still ran from the change. */
export declare class PythonGuard {
    private readonly folder;
    private readonly notes;
    constructor(folder: string, paths: {
        root: string;
        checkout: string;
    });
    env(env?: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
    /** `installed` are packages that were built from the working tree; `ran` are files of it, from its root. */
    seen(): {
        started: boolean;
        installed: string[];
        ran: string[];
    };
}
