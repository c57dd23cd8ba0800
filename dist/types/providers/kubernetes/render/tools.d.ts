import type { HostContext } from "../../../context.js";
import { type Blame } from "../../../errors.js";
import type { KubeObject } from "../objects.js";
/** What rendering needs of a run. `init` renders without one. */
export type RenderContext = Pick<HostContext, "programs" | "environment"> & {
    workdir: string;
    signal?: AbortSignal;
};
export interface Rendered {
    objects: KubeObject[];
    /** The files and folders that they were made from. */
    inputs: string[];
    /** Files that hold no manifest, from `workdir`. */
    skipped?: string[];
}
/** A call of kubectl or helm, and what to say if it fails. */
export interface ToolCall extends Pick<Blame, "at" | "help"> {
    args: string[];
    input?: string;
    env?: Record<string, string>;
    /** Such as "Helm cannot render charts/shop". */
    failure: string;
}
/** Its output. The tool is given no cluster, so that nothing which it renders can come from the live stack. */
export declare function runTool(context: RenderContext, file: "kubectl" | "helm", call: ToolCall): Promise<string>;
/**
 * Has kubectl read files, or `-` for the input. Its YAML is not the `yaml` package's: it takes more, and reads
 * `0644` and `on` otherwise.
 */
export declare function readObjects(context: RenderContext, files: string[], call: Omit<ToolCall, "args">): Promise<KubeObject[]>;
/** Whether YAML text has more than comments and separators. kubectl fails on one that has not. */
export declare function hasContent(text: string): boolean;
/** The tools quote what they cannot read, secrets and all: a whole document, a literal, a value that starts with `*`. */
export declare function tidied(stderr: string): string;
