import { Transform } from "node:stream";
/** What to find and what to put in its place, both as latin1: one character a byte. */
export type Swaps = Map<string, string>;
export declare function bytesOf(text: string): string;
export declare function swapText(text: string, swaps: Swaps): string;
/** Holds back only bytes that may begin a match, so that a stream of events is not delayed. */
export declare function swapStream(swaps: Swaps): Transform;
