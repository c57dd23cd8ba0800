import { type Project } from "./restarts.js";
/** Saves the data of a stack that is ready. */
export declare function saveStack(project: Project): Promise<void>;
