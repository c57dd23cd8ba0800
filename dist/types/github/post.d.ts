export declare function isPostStep(): boolean;
/** Comes before anything that can fail: without it the post step would run the tests again. */
export declare function beginMainStep(): void;
/** An `onScratch` that tells the post step what to release, should this step be killed. */
export declare function scratchRecorder(): (scratch: string) => void;
export declare function postStep(): Promise<number>;
