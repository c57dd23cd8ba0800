import { type OwnedResources } from "./record.js";
/** The key under which a run's marker on a shared platform has its lease. */
export declare const LEASE = "dev.testenv.lease";
export declare function leaseOf({ owner, expiresAt, kept, place: { scratch, manifest } }: OwnedResources): string;
/** The run, as far as one marker tells. A marker that we cannot read proves nothing, so its run is left alone. */
export declare function runOfLease(text: string | undefined, { slot, repo }: {
    slot?: string;
    repo?: string;
}): OwnedResources | undefined;
