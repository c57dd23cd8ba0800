/** Like `Promise.all`, but nothing is still at work, and making things, when release begins. */
export declare function allToTheEnd(tasks: Promise<unknown>[]): Promise<void>;
