import type { Disk, Repo } from "./binds/contents.js";
import { BaseDraft } from "./draft.js";
import type { ForeignResources } from "./foreign.js";
import type { ComposeModel, ComposeService, Labels } from "./model.js";
import type { HostPath } from "./paths.js";
import type { LeasedPublication } from "./publications.js";
export type Rule = (draft: Draft, facts: Facts) => void;
/** All that the rules know of the run and the machine. Paths are absolute, with symbolic links resolved. */
export interface Facts {
    /** The project that a plain `docker compose up` would make of the same files. */
    ownProject: string | undefined;
    labels: Labels;
    build: boolean;
    share: readonly string[];
    others: ForeignResources;
    ports: LeasedPublication[];
    /** The host address on which ports are published. */
    bindAddress: string;
    /** The engine is on another machine, or this process in a container: its host paths are not ours. */
    engineElsewhere: boolean;
    /** Subnets that the host itself routes. */
    routes: string[];
    /** By network, the subnets that the run has chosen already, and keeps. */
    chosenSubnets?: ReadonlyMap<string, string[]>;
    /** From 0 up to 1. */
    random(): number;
    workdir: string;
    scratch: string;
    /** Where private copies of binds go. */
    copies: string;
    /** Folders that belong to the run already. */
    ownFolders: string[];
    repo: Repo;
    disk: Disk;
    /** `live.data`. */
    liveData: string[];
    /** The VOLUMEs of each service's image, where it has a writable bind and the image is here. */
    imageVolumes: ReadonlyMap<string, string[]>;
    /** The manifest's `binds`. */
    bindModes: ReadonlyMap<string, BindMode>;
    /** What is at each of the model's `hostPathsOf`. */
    paths: ReadonlyMap<string, HostPath>;
    /** For each service that asks for a platform, that of the image which is here under its tag. */
    platforms: ReadonlyMap<string, string>;
    /** For each service that wants a newer image than a tag that is here, `name@digest` as its registry has it now. */
    newest: ReadonlyMap<string, string>;
    /** The text of each built service's Dockerfile, where several are built. */
    dockerfiles: ReadonlyMap<string, string>;
}
export type BindMode = "copy" | "empty" | "readonly";
/** A host path for which the run has a stand-in of its own. */
export interface PrivateBind {
    source: string;
    path: string;
    mode: "copy" | "empty";
    /** Files that a copy leaves out. */
    without?: string[];
}
/** The model on its way through the rules, with what they did to it. */
export declare class Draft extends BaseDraft {
    readonly model: ComposeModel;
    readonly binds: PrivateBind[];
    /** For a service whose build starts from other services' images, those services. */
    readonly bases: Map<string, string[]>;
    /** To be written before the build. */
    readonly dockerfiles: {
        service: string;
        path: string;
        text: string;
    }[];
    constructor(model: ComposeModel, share: readonly string[]);
    get services(): [string, ComposeService][];
    protected subject(service: string): string;
}
