import type { Call, CallOptions } from "./call.js";
import type { Caller } from "./caller.js";
import { type Outcome } from "./outcome.js";
/** Makes one call and judges it, again and again under `expect.within`. Rejects only when the run is interrupted. */
export declare function attempt(caller: Caller, call: Call, options?: CallOptions): Promise<Outcome>;
