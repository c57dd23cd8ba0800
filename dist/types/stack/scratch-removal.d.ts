import type { Engine } from "../docker/engine.js";
import { type Holdings } from "./record.js";
/** Undoes what the run wrote outside its scratch folder, last first. A folder goes only when it is empty. */
export declare function restoreFiles({ files }: Holdings): void;
/** Another user's scratch folder is left for that user's next run. */
export declare function removeScratch(run: Holdings, engine: () => Promise<Engine>): Promise<void>;
