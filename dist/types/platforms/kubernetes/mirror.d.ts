import { type CallOptions } from "./api.js";
import type { Cluster } from "./cluster.js";
import type { ApiObject } from "./objects.js";
export interface ListOptions extends Pick<CallOptions, "query" | "signal"> {
    /** Asks for nothing but each object's metadata. */
    metadataOnly?: boolean;
}
export interface Listed<Item> {
    items: Item[];
    metadata: {
        resourceVersion: string;
    };
}
export declare function listObjects<Item extends ApiObject>({ api }: Cluster, path: string, options: ListOptions): Promise<Listed<Item>>;
export interface MirrorOptions<Item> extends ListOptions {
    /** Ends the watch. */
    signal: AbortSignal;
    /** The objects were listed, so the changes that led up to them went unseen. */
    onList?(items: Item[]): void;
    onChange?(item: Item, isGone: boolean): void;
    /** The watch has ended for good. */
    onLost?(error: Error): void;
}
/** The objects at a path, kept up to date by a watch. */
export declare class Mirror<Item extends ApiObject> {
    private readonly cluster;
    private readonly path;
    private readonly options;
    /** Up to where it has the changes. */
    version: string | undefined;
    isFollowing: boolean;
    private readonly byUid;
    private constructor();
    /** Resolves once it has what is there now. */
    static open<Item extends ApiObject>(cluster: Cluster, path: string, options: MirrorOptions<Item>): Promise<Mirror<Item>>;
    /** One that has only what changes after that version. */
    static from<Item extends ApiObject>(cluster: Cluster, path: string, version: string, options: MirrorOptions<Item>): Mirror<Item>;
    get items(): Item[];
    private list;
    private follow;
    private watch;
    private take;
}
