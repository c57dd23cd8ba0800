/** The process that a run belongs to, named so that another process can tell whether it still lives. */
export interface Owner {
    machine: string;
    bootId: string;
    pidNamespace: string;
    pid: number;
    startTime: string;
}
export declare function thisOwner(): Owner;
/** Another process of this machine. */
export declare function identify(pid: number): Owner;
/** `unknown` for an owner on another machine or in another container: only its lease can end that run. */
export declare function ownerState(owner: Owner): "alive" | "gone" | "unknown";
/** Whether the owner's process ids mean the same here. */
export declare function sharesProcessIds(owner: Owner): boolean;
