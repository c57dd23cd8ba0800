import type { Provider } from "../provider.js";
/** The repo's own compose files, rewritten so that the run shares nothing. */
export declare const composeProvider: Provider;
