import { type ComposeModel } from "../../../isolation/model.js";
/** Mends what `docker compose config` prints but would reject, or read differently, when it is fed back. */
export declare function readableModel(printed: ComposeModel): ComposeModel;
/** The model as a compose file. Compose takes a map's `x-` key for an extension, so such settings go as lists. */
export declare function composeFileOf(model: ComposeModel): string;
