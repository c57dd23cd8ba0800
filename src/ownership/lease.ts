import { basename } from "node:path";
import { nothingOwned, type OwnedResources, SCRATCH_PREFIX } from "./record.js";

/** The key under which a run's marker on a shared platform has its lease. */
export const LEASE = "dev.testenv.lease";

type Lease = Pick<OwnedResources, "owner" | "expiresAt" | "kept"> & { scratch: string; manifest?: string };

export function leaseOf({ owner, expiresAt, kept, place: { scratch, manifest } }: OwnedResources): string {
  return JSON.stringify({ owner, expiresAt, kept, scratch, manifest } satisfies Lease);
}

/** The run, as far as one marker tells. A marker that we cannot read proves nothing, so its run is left alone. */
export function runOfLease(
  text: string | undefined,
  { slot, repo = "" }: { slot?: string; repo?: string },
): OwnedResources | undefined {
  try {
    const { scratch, manifest, owner, expiresAt, kept }: Lease = JSON.parse(text ?? "");
    if (slot === undefined || basename(scratch) !== SCRATCH_PREFIX + slot || !Number.isInteger(owner.pid))
      return undefined;
    return { ...nothingOwned(), owner, expiresAt, kept, place: { slot, repo, scratch, manifest } };
  } catch {
    return undefined;
  }
}
