import type { Provider } from "../provider.js";
/** The user's own commands, run as written. Nothing is rewritten, so whatever they would share is refused. */
export declare const provisionerProvider: Provider;
