import type { Refusal } from "../isolation/outcome.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Discovered } from "../providers/provider.js";
import { type Judged } from "./checks.js";
import { type Profiles } from "./profiles.js";
export interface Draft {
    repo: string;
    files: string[] | undefined;
    envFiles?: string[];
    profiles?: Profiles;
    secrets: string[];
    services: Judged[];
    refusals: Refusal[];
    suites?: Action[];
    /** In place of compose files. */
    discovered?: Discovered & {
        provider: string;
    };
}
/** The text of a first manifest. */
export declare function manifestText(draft: Draft): string;
/** Any value as one line of YAML. */
export declare function inline(value: unknown): string;
