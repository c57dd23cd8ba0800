import type { ResetOptions, Restart } from "../../../providers/provider.js";
import { type Project } from "./restarts.js";
/** One reset of a project: it finds what holds changed data, and restarts that with the data put back. */
export declare class Reset {
    private readonly project;
    private readonly saved;
    private readonly restarts;
    constructor(project: Project);
    run({ repeatSteps }: ResetOptions): Promise<Restart[]>;
    private addIfWritten;
    private addUsers;
    private assertKeptAreUp;
    /** Those that have to restart, whatever their files show. */
    private dueUnseen;
    private look;
    /** Waits only for the looks of those that mount a place. One that nobody can vouch for counts as changed. */
    private changedPlaces;
    /** Resolves to the containers that this has broken. */
    private putBack;
    /** Only for a place that one container alone has had since it was last put back. */
    private differenceOf;
    private restore;
    private fillersOf;
    private usersOf;
}
