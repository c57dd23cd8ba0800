import type { Labels } from "./container-types.js";
import type { CallOptions, Filters, Transport } from "./transport.js";
export interface Volume {
    Name: string;
    Driver: string;
    Mountpoint: string;
    CreatedAt: string;
    Labels: Labels | null;
    Options: Record<string, string> | null;
}
export declare class Volumes {
    private readonly api;
    constructor(api: Transport);
    list(filters?: Filters, options?: CallOptions): Promise<Volume[]>;
    inspect(name: string, options?: CallOptions): Promise<Volume>;
    /** When the name is taken, resolves to the volume that has it, with its own labels. */
    create(json: {
        Name: string;
        Driver?: string;
        DriverOpts?: Labels;
        Labels?: Labels;
    }, options?: CallOptions): Promise<Volume>;
    /** One that is gone already is no error; one in use is an `EngineError` with status 409. */
    remove(name: string, options?: CallOptions): Promise<void>;
}
