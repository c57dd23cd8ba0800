/** The source of a regular expression that matches only this text. */
export declare function literalPattern(text: string): string;
/** The glob for `--only` that matches only this name. */
export declare function literalGlob(name: string): string;
/** Names are not paths: `*` and `?` are the only special characters, and they match anything. A backslash escapes. */
export declare function namePattern(glob: string): RegExp;
/** One word of a sh command, in quotes only where it needs them. */
export declare function shellWord(word: string): string;
