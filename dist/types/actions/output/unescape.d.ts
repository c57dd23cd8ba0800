/** JSON, or lines of it, as JavaScript spells it, where Python or PHP wrote `\u00e9` or `\/`. Undefined for other text. */
export declare function unescapeJson(text?: string): string | undefined;
