import { type KubeObject } from "./objects.js";
/** A text in an object that a program may read. */
export interface Setting {
    /** Its variable's name, or its key. */
    name: string;
    value: string;
    set(value: string): void;
}
/** Variables, arguments, the data of ConfigMaps and Secrets, annotations, and the fields of custom resources. */
export declare function settingsOf(object: KubeObject): Setting[];
