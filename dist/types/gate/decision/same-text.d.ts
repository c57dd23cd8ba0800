/** The first line in which two failures differ. Either side may lack it. */
export interface TextDifference {
    now?: string;
    before?: string;
}
/**
 * Compares the texts of a test's failed attempts on the change (`now`) with those on the base (`then`). What differs
 * between the base's own attempts is noise. One of the change's attempts must match in all the rest.
 */
export declare function compareTexts(now: string[], then: string[], { anyOrder }?: {
    anyOrder?: boolean | undefined;
}): TextDifference | undefined;
