import type { FileChange } from "../../host/file-changes.js";
import type { Sources, WatchRule } from "../../providers/provider.js";
/** How a file gets into the stack: by mounts and images, and by the rules that take it in. */
interface Ways {
    holders: {
        service?: string;
        path: string;
    }[];
    rules: WatchRule[];
    /** The services of which a rule says that they do not read it. */
    unconcerned: string[];
}
interface Launch {
    repo: string;
    oneShots: NonNullable<Sources["oneShots"]>;
    hasSteps: boolean;
    settingFiles: string[];
}
/** Why a new launch would have other data than the kept stack gets by running its one-shots again. It follows the path. */
export declare function dataOutdatedBy({ path, kind }: Pick<FileChange, "path" | "kind">, { holders, rules, unconcerned }: Ways, { repo, oneShots, hasSteps, settingFiles }: Launch): string | undefined;
export {};
