import type { Refusal } from "../isolation/outcome.js";
import type { Action } from "../manifest/schema/actions.js";
import { type Judged } from "./checks.js";
export interface Draft {
    repo: string;
    files: string[] | undefined;
    envFiles?: string[];
    secrets: string[];
    services: Judged[];
    refusals: Refusal[];
    suites?: Action[];
}
/** The text of a first manifest. */
export declare function manifestText({ repo, files, envFiles, secrets, services, refusals, suites }: Draft): string;
/** Any value as one line of YAML. */
export declare function inline(value: unknown): string;
