/**
 * Hashes output in constant memory. Runners that work in parallel print their verdicts and paragraphs in any order,
 * so these are summed. Inside a paragraph order counts: a bare "failed" belongs to the line above it.
 */
export declare class OutputDigest {
    private readonly steady;
    private readonly decoder;
    private paragraph;
    private inParagraph;
    private unfinished;
    private sum;
    /** `steady` takes what varies from run to run out of whole lines. */
    constructor(steady: (lines: string) => string);
    push(chunk: Buffer): void;
    end(): string;
    private take;
    private closeParagraph;
    private add;
}
