import type { Labels } from "../engine/container-types.js";
import type { Need } from "./policy.js";
import type { Setting } from "./setting.js";
interface Mount {
    Type?: string;
    Source?: string;
    Target?: string;
    ReadOnly?: boolean;
    VolumeOptions?: {
        NoCopy?: boolean;
        Labels?: Labels;
        DriverConfig?: {
            Options?: Labels;
        };
    };
}
export interface MountSettings {
    Binds?: string[];
    Mounts?: Mount[];
    Tmpfs?: Labels;
    VolumeDriver?: string;
}
/** Refuses mounts that write to others' data, and edits the rest: labels, read-only covers, and the guard's socket. */
export declare function guardMounts(setting: Setting, host: MountSettings): Promise<void>;
/** For an entry of `VolumesFrom`. */
export declare function lentNeeds(setting: Setting, entry: string): Promise<Need[]>;
/** A volume with a `device` is a bind by another name, and one that cannot be covered in part. */
export declare function deviceNeeds(setting: Setting, options?: Labels | null): Promise<Need[]>;
/** Measured, since an engine in a container or a snap has a /tmp of its own. A socket does not cross into a VM. */
export declare function probeSight({ engine, context, socket }: Setting): Promise<boolean>;
export {};
