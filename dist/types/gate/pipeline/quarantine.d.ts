import { type Repository } from "../../host/git-history.js";
import type { Quarantine } from "../decision/quarantine.js";
/**
 * The change's own quarantine, when it edits nothing but the manifest and the files that it is read from: a test that
 * blocks everyone could otherwise block the change that quarantines it. Undefined when the base's holds. With no
 * `commit`, the working tree is read.
 */
export declare function ownQuarantine(repository: Repository, { base, commit, manifest }: {
    base: string;
    commit: string | undefined;
    manifest: string;
}): Promise<Quarantine | undefined>;
