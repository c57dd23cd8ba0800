import type { Draft, Facts } from "../rule.js";
import { type BindModes } from "./mode.js";
import type { Bind } from "./mounts.js";
export declare function makePrivate(draft: Draft, bind: Bind, modes: BindModes, facts: Facts): void;
/** Real data that the stack only reads would still reach its logs and results. */
export declare function refuseReading(draft: Draft, { name, host }: Bind, why: string, facts: Facts): void;
/** On another machine, an empty folder of ours could be neither made nor removed. A volume can. */
export declare function makeVolume(draft: Draft, { name, mount, host }: Bind, facts: Facts): void;
/** A read-only bind stays on the host's own files, with the run's stand-ins laid over the parts that have one. */
export declare function keepReading(draft: Draft, { name, service, mount, host }: Bind, moved: Bind[], facts: Facts): void;
