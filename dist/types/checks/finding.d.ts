import type { Finding } from "../result/schema.js";
export declare const pass: (detail: string) => Finding;
export declare const fail: (detail: string) => Finding;
export declare const skip: (detail: string) => Finding;
/** The check could not look. */
export declare const couldNotTell: (detail: string) => Finding;
export declare function listed(items: readonly (string | number)[], separator?: string): string;
export declare function size(bytes: number): string;
