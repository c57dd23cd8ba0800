import type { RunContext } from "../../../context.js";
import type { Container, ContainerSummary, Labels } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import type { Network } from "../engine/networks.js";
import type { Volume } from "../engine/volumes.js";
import { type Need, type Owner, type Thing } from "./policy.js";
/** Finds out from the engine whose things are, and holds calls to the policy. */
export declare class Owners {
    private readonly context;
    private readonly engine;
    private claiming;
    private readonly waived;
    constructor(context: RunContext, engine: Engine);
    require(...needs: Need[]): void;
    waives(waivers: string[]): boolean;
    /** Release and sweep look on the engine only for a run that has claimed it, and one with no stack has not. */
    claimEngine(): Promise<void>;
    /** These labels and the run's. A slot among them stays: the command may be testenv itself. */
    label(labels?: Labels): Labels;
    container({ Name, Image, Config: { Labels } }: Container): Promise<Thing>;
    ofContainer({ Labels }: Pick<ContainerSummary, "Id" | "Labels">): Owner;
    network({ Id, Name, Labels }: Network): Promise<Thing>;
    volume({ Name, Labels }: Volume): Promise<Thing>;
    /** What making something with these labels needs: a Compose project has to be the run's, or new. */
    membership(labels?: Labels): Promise<Need[]>;
    private ofProject;
    byLabels(labels: Labels | null): Owner;
    /** An external network or volume has no label, and is the project's whose containers use it. */
    private byUsers;
    private claim;
}
