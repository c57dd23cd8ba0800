/** Starts commands in the container for their launchers on the host. A command ends when its launcher is gone. */
export declare function serveLaunchers(folder: string): {
    endCommands(): Promise<unknown>;
};
