/** Like `Promise.all`, but nothing is still at work, and making things, when release begins. */
export declare function allSettledOrThrow(tasks: Promise<unknown>[]): Promise<void>;
/** `Promise.withResolvers`, which Node 20 lacks. */
export declare function deferred<T = void>(): {
    promise: Promise<T>;
    resolve(value: T): void;
    reject(error: unknown): void;
};
