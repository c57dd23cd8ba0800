import { type RenderContext } from "./tools.js";
export declare const AT_CHART: string[];
interface Dependency {
    name: string;
    repository: string;
    /** Its folder, for a `file://` repository. */
    local?: string;
}
/** What is wrong with a Chart.yaml is left for Helm to say. */
export declare function readChart(folder: string): {
    name?: string;
    dependencies: Dependency[];
};
/**
 * The chart with all its dependencies in `charts/`, and the user's folders that went into it. Helm would write them
 * into the user's chart, so one that needs any is copied. A local dependency is always taken as it is now.
 */
export declare function withDependencies(context: RenderContext, top: string, scratch: string): Promise<{
    chart: string;
    folders: string[];
}>;
export {};
