/**
 * One call of GitHub's cache client, as a process of its own: the client cannot be stopped, and reports a failure only
 * as an annotation. The last line of output is the key that was found or saved.
 */
export declare function main([verb, key, ...more]: string[]): Promise<void>;
