/** The candidate that `word` most likely misspells or shortens, if one is close enough. */
export declare function nearest(word: string, candidates: Iterable<string>): string | undefined;
/** `; did you mean "x"?`, else `; known: a, b`, else nothing. It ends a sentence that names the unknown word. */
export declare function suggest(word: string, candidates: Iterable<string>): string;
