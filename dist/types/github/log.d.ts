/** The runner obeys commands anywhere in a step's output. While `work` runs, whatever it prints is only text. */
export declare function asPlainText<T>(work: (print: (text: string) => void) => T | Promise<T>): Promise<T>;
/** Hides a value for the rest of the job, also when it did not come from the `secrets` context. */
export declare function mask(secret: string | undefined): void;
