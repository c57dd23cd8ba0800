/**
 * Hashes output in constant memory. Runners that work in parallel print their verdicts and paragraphs in any order,
 * so these are summed. Inside a paragraph order counts: a bare "failed" belongs to the line above it.
 */
export declare class OutputDigest {
    private readonly normalize;
    private readonly decoder;
    private paragraph;
    private inParagraph;
    private unfinished;
    private sum;
    /** `normalize` takes what varies from run to run out of whole lines. */
    constructor(normalize: (lines: string) => string);
    push(chunk: Buffer): void;
    end(): string;
    private take;
    private closeParagraph;
    private add;
}
/**
 * A hash of output that is too large for `normalizeOutput`, whose rules manage 25 MB a second, and would hold
 * up a command that is going to pass. It counts every line and word in order, less the words that hold a digit or a
 * slash, which is where times, ids, ports and paths are.
 */
export declare class FastDigest {
    private hash;
    private word;
    private varies;
    push(chunk: Buffer): void;
    end(): string;
}
