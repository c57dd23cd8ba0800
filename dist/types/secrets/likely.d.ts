/** A value that looks like a secret though nobody declared it. */
export interface LikelySecret {
    name: string;
    value: string;
    /**
     * `random` cannot be in a text by chance, `words` can be part of a name, and `short` is an ordinary word or number,
     * which gives something away only where it stands as a password.
     */
    looks: "random" | "words" | "short";
}
export type Setting = readonly [name: string, value: string];
/** The secrets among settings, and inside them. `names` are words that the stack goes by, such as its services'. */
export declare function likelySecrets(settings: readonly Setting[], names?: readonly string[]): LikelySecret[];
/** What a program may print of a secret by itself: a URL's password, a field of JSON. */
export declare function partsOf(name: string, value: string): LikelySecret[];
/** A value that is a secret whatever its name, such as the file of a Compose secret. */
export declare function wholeSecret(name: string, value: string): LikelySecret[];
