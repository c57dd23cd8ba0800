/** Whether the workflow shows that this job waited for other work, or did more before this step than prepare its tools. */
export declare function followsOtherWork(env?: NodeJS.ProcessEnv): Promise<boolean>;
