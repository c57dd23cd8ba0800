import { type Fields } from "../objects.js";
import { type RenderContext, type Rendered } from "./tools.js";
/** `launch.kubernetes.helm` with its placeholders filled, and where it is to be installed. */
export interface Release {
    chart: string;
    values: string[];
    set: Fields;
    namespace: string;
    /** A private folder. */
    scratch: string;
    /** For `.Capabilities`. Default: Helm's own. */
    cluster?: {
        version: string;
        kinds: {
            apiVersion: string;
            kind: string;
        }[];
    };
}
export declare function renderChart(context: RenderContext, release: Release): Promise<Rendered>;
