import type { Draft, Facts } from "../rule.js";
export declare const IMAGE_CONTEXT = "docker-image://";
/**
 * `FROM app` would start from the live build of app, so the run builds from a copy of the Dockerfile that names its
 * own. A named context would do the same, but not on Docker 20.10 or with the classic builder.
 */
export declare function followBases(draft: Draft, facts: Facts, name: string, dockerfile: string, moved: ReadonlyMap<string, string>): void;
