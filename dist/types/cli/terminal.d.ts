import type { Terminal } from "../providers/provider.js";
/** This process's terminal, to lend to a program elsewhere. `restore` takes it back. */
export declare function lendTerminal(): Terminal & {
    restore(): void;
};
