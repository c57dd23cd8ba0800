import type { LoadedManifest } from "../../manifest/loaded.js";
import type { AttemptOptions } from "../../run/options.js";
import { type Entry, Workspace } from "./workspace.js";
/** What a checkout takes over from the user's working tree. */
export interface Supplies {
    entries: Entry[];
    dependencies: string[];
}
/** A private checkout of one commit, in which every attempt starts from the same files. */
export declare class Checkout {
    private readonly source;
    private readonly isReport;
    readonly path: string;
    private initial;
    private made;
    constructor(source: {
        workspace: Workspace;
        commit: string;
        supplies: Supplies;
        gitEnv?: Record<string, string>;
    }, folder: string, isReport: (path: string) => boolean);
    /** Makes the checkout, or makes it anew if an attempt has changed it. */
    reset(): Promise<void>;
    /** The manifest in this checkout, and options in which no path leads to the user's working tree. */
    relocate(loaded: LoadedManifest, options: AttemptOptions): {
        loaded: LoadedManifest;
        options: AttemptOptions;
    };
    /** A copy, since `npm ci` would empty the user's folder through a link, and a workspace's links would lead back. */
    private copyDependencies;
}
/** The packages of a `node_modules` that are links, as workspaces and `npm link` make them. */
export declare function linkedPackages(folder: string): string[];
