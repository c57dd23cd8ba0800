import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { Engine } from "../../../platforms/docker/engine/engine.js";
/**
 * Tells which containers have talked to which, by the neighbours that the kernel remembers for each. It may forget one
 * after a minute, so `look` must be called more often than that.
 */
export declare class Neighbours {
    private readonly engine;
    private readonly hasIpv6;
    /** By container. Undefined where that cannot be seen. */
    private readonly neighbours;
    constructor(engine: Engine, hasIpv6: boolean);
    /** Resolves to the addresses that the container has exchanged packets with so far, the host's aside. */
    look(container: Container): Promise<string[] | undefined>;
    /** Whether either was seen to know the other. */
    haveMet(one: Container, other: Container): boolean;
}
