import type { Provider } from "./provider.js";
/** A provider and its companion, such as containers and host processes, as one. */
export declare function beside(main: Provider, companion: Provider): Provider;
