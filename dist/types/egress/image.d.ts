/** An image with Node, in which testenv runs its own scripts. */
export declare function gateImage(env: NodeJS.ProcessEnv): string;
