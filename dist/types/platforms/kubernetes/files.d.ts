import { type Wanted } from "../containers/collect.js";
import type { Exec } from "../containers/exec.js";
/** The API gives no files, so the container's own tools list them, and pack those that are wanted. */
export declare function prepareCollectionIn(exec: Exec, service: string, wanted: Wanted): Promise<() => Promise<void>>;
