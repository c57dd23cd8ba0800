import type { Engine } from "./engine.js";
export interface Publishing {
    /** The address, on the engine's machine, to which a run's ports are bound. */
    bind: string;
    /** Where this process reaches a port that is bound to `bind`, or to every address. */
    dial: string;
}
/** The narrowest address to publish on that this process can still reach. */
export declare function publishing(engine: Engine, env: NodeJS.ProcessEnv): Promise<Publishing>;
/** Where this process reaches a port that the engine reports as bound to `hostIp`. */
export declare function dialHost({ dial }: Publishing, hostIp: string | undefined): string;
