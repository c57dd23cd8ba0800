import type { Refusal } from "../../isolation/rule.js";
import { type Judged } from "./checks.js";
export interface Draft {
    repo: string;
    files: string[] | undefined;
    secrets: string[];
    services: Judged[];
    refusals: Refusal[];
}
/** The text of a first manifest. */
export declare function manifestText({ repo, files, secrets, services, refusals }: Draft): string;
/** Any value as one line of YAML. */
export declare function inline(value: unknown): string;
