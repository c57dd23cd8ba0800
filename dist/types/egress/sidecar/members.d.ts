import type { Report, Roster } from "./protocol.js";
import type { Names } from "./stack.js";
/** The stack's names where its networks have no resolver: the run tells who has which address. */
export declare class Members implements Pick<Names, "inside" | "reverse"> {
    private readonly report;
    private members;
    private asked;
    private readonly waiting;
    constructor(report: (message: Report) => void);
    take({ members, answers }: Roster): void;
    readonly inside: (host: string) => Promise<string>;
    readonly reverse: (address: string) => Promise<string | undefined>;
    /** A container can speak before the run has heard of its start, so a miss is asked about. */
    private find;
}
