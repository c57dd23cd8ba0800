/** A placeholder and its value. */
interface Filled {
    written: string;
    text: string;
}
/** Joins the pieces of a URL or an HTTP target, so that no value reaches beyond the part that it stands in. */
export declare function joinUrl(pieces: (string | Filled)[]): string;
export {};
