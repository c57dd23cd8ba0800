import type { Readable } from "node:stream";
import type { ExecRequest } from "../../providers/provider.js";
export interface ContainerFiles {
    workdir: string;
    /**
     * A tar archive of a file or folder, in which each name starts with that one's. Undefined when there is none.
     * It may leave out the names that are not wanted.
     */
    archive(path: string, isWanted: (name: string) => boolean): Promise<Readable | undefined>;
}
export type Wanted = NonNullable<ExecRequest["collect"]> & {
    cwd?: string;
};
/**
 * Notes the reports that are there before a command, and resolves to what collects its files afterwards. A report is
 * dated by whether the command wrote it, since the container's clock may not be ours.
 */
export declare function prepareCollection(files: ContainerFiles, wanted: Wanted): Promise<() => Promise<void>>;
