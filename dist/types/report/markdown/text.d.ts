/** A name or a value, on one line. */
export declare function code(text: string, maxLength?: number): string;
/** A sentence that may hold anything, on one line. */
export declare function prose(text: string, maxLength?: number): string;
export declare function fence(text: string, language?: string): string;
/** Cells are Markdown already. */
export declare function table(headings: string[], rows: string[][]): string;
/** `title` is HTML, so it never holds a user's text. */
export declare function folded(title: string, body: string): string;
/** The line that stands for the items past `shown`. */
export declare function andMore(items: readonly unknown[], shown: number): string[];
export declare function clip(text: string, maxLength: number): string;
