import type { RunFlags } from "./command.js";
import { type Loader } from "./kept.js";
/** Runs the tests now and after each change, until interrupted. A stack that it had to start goes with it. */
export declare function watchTests(manifest: string | undefined, flags: RunFlags, load: Loader): Promise<number>;
