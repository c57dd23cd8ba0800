import type { Owner } from "./policy.js";
import type { Setting } from "./setting.js";
export interface DataPath {
    /** With symbolic links resolved. */
    path: string;
    owner: Owner;
}
/** The host paths that hold the data of the live stack, other Compose projects and other runs. Outer ones come first. */
export declare function othersData({ context, engine, owners, liveData }: Setting): Promise<DataPath[]>;
