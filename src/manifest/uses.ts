import type { Manifest } from "./schema/manifest.js";
import type { FixedName } from "./template.js";

/** A service's name as it stands in a port placeholder. */
export function portKey(_service: string, _containerPort?: number): string {
  throw new Error("SEAM");
}

/** The keys of all port placeholders in the manifest. */
export function namedPortKeys(_manifest: Manifest): string[] {
  throw new Error("SEAM");
}

/**
 * The port keys that the manifest addresses in the test stack, by placeholder or as a TARGET (`web`, `db_5432`).
 * Entries of `targets` and live-NAME are not among them.
 */
export function addressedPortKeys(_manifest: Manifest): string[] {
  throw new Error("SEAM");
}

/** Whether any string in this part of a manifest names the placeholder. */
export function names(_part: unknown, _name: FixedName): boolean {
  throw new Error("SEAM");
}
