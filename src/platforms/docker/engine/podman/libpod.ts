import { unlessMissing } from "../errors.js";
import type { Transport } from "../transport.js";

/** Podman's own API, on the same socket. */
export const LIBPOD = "/v4.0.0/libpod";
/** No container can have this name. */
export const SIGHT_PROBE = "/";

interface OwnState {
  /** `stopped` until the restart policy has been applied, then `exited`. */
  Status: string;
  OOMKilled: boolean;
  /** Podman 5 only. */
  StoppedByUser?: boolean;
}

/** What Docker's API leaves out of a container's state. Undefined once it is removed. */
export async function ownState(api: Transport, id: string): Promise<OwnState | undefined> {
  return (await unlessMissing(api.json<{ State: OwnState }>({ path: `${LIBPOD}/containers/${id}/json` })))?.State;
}
