import { type Content, type Markup } from "../markup.js";
/** A file that a run kept: as text, as a picture's `data:` URL, or only by name. */
export type KeptFile = {
    text: string;
    cut: boolean;
} | {
    picture: string;
} | {
    omitted: true;
};
export type KeptFiles = ReadonlyMap<string, KeptFile>;
/** One self-contained page. It has no script, and its policy lets it load nothing. */
export declare function page(title: string, body: Content): string;
export declare function section(id: string, title: string, body: Content): Markup;
export declare function badge(kind: string, text?: string): Markup;
export declare function table(headings: string[], rows: Content[][]): Markup;
export declare function folded(title: Content, body: Content, isOpen?: boolean): Markup;
/** The parser drops a newline that follows the tag, so the text's own survives. */
export declare function preformatted(text: string): Markup;
export declare function expectedAndActual({ expected, actual }: {
    expected?: unknown;
    actual?: unknown;
}): Content;
/** A kept file, folded under its path. */
export declare function keptFile(path: string, files: KeptFiles): Markup;
/** A test's outcomes on the base branch, oldest first. Equal neighbours share an element, or 10,000 tests would need a million. */
export declare function historyStrip(outcomes: string | undefined, widest?: number): Content;
