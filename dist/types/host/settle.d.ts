/** Like `Promise.all`, but nothing is still at work, and making things, when release begins. */
export declare function allSettledOrThrow(tasks: Promise<unknown>[]): Promise<void>;
