import type { Provider } from "../provider.js";
/** Host processes beside containers, as one provider. */
export declare function beside(containers: Provider, processes: Provider): Provider;
