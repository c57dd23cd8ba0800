import { type StepNames } from "./placeholder.js";
/** Where a request goes. `path` starts with a slash and holds the query. */
export type Target = {
    method?: string;
} & ({
    kind: "url";
    url: string;
} | {
    kind: "port";
    port: number;
    path: string;
} | {
    kind: "named";
    name: string;
    containerPort?: number;
    path: string;
});
export declare const TARGET_FORMS = "[METHOD ]TARGET[:CONTAINER_PORT]/path, :PORT/path or an http(s) URL";
/** Parses a target whose placeholders are filled. Undefined when it has none of the `TARGET_FORMS`. */
export declare function parseTarget(rendered: string): Target | undefined;
/**
 * What can be told of a target before the run, with a stand-in for each placeholder.
 * It is `dynamic` when a placeholder decides which service or host it means.
 */
export declare function sketchTarget(template: string, steps?: StepNames): Target | {
    kind: "dynamic";
} | undefined;
/** Whether a probe, filled or not, is an HTTP target. A bare word is the name of an MCP tool. */
export declare function isHttpProbe(probe: string): boolean;
/** The NAME of `live-NAME`. */
export declare function liveName(name: string): string | undefined;
/** The environment variable that overrides a named target. */
export declare function targetVariable(name: string): string;
