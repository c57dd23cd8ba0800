/**
 * A hash of output that is too large to run the rules of `steadier` over: they manage 25 MB a second, and would hold
 * up a command that is going to pass. It counts every line and word in order, less the words that hold a digit or a
 * slash, which is where times, ids, ports and paths are.
 */
export declare class Skim {
    private hash;
    private word;
    private varies;
    push(chunk: Buffer): void;
    end(): string;
}
