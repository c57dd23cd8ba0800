/** The source of a regular expression that matches only this text. */
export declare function literalPattern(text: string): string;
/** The glob for `--only` that matches only this name. */
export declare function literalGlob(name: string): string;
/** The one name that a glob matches. Undefined when it has a wildcard. */
export declare function literalName(glob: string): string | undefined;
/** Names are not paths: `*` and `?` are the only special characters, and they match anything. A backslash escapes. */
export declare function namePattern(glob: string): RegExp;
/** The name, and each start of it that " > " follows: the test of a row goes by its table's name too. */
export declare function namesOfAction(name: string): string[];
/** One word of a sh command, in quotes only where it needs them. */
export declare function shellWord(word: string): string;
