/** The runner starts the same file for the main step and the post step. */
export declare function main(): Promise<void>;
