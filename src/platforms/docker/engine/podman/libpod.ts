import { EngineError, unlessMissing } from "../errors.js";
import type { CallOptions, Transport } from "../transport.js";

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

/** Undefined for a path that is not there, and for a link, of which Podman would describe the target. */
export async function statOf(
  api: Transport,
  id: string,
  path: string,
  call?: CallOptions,
): Promise<{ mtime: string } | undefined> {
  const request = { method: "HEAD", path: `/containers/${id}/archive`, query: { path }, ...call } as const;
  const header = (await unlessMissing(api.stream(request)))?.resume().headers["x-docker-container-path-stat"];
  const stat = header && JSON.parse(Buffer.from(String(header), "base64url").toString());
  return stat?.linkTarget === path ? stat : undefined;
}

/** Podman would make a bind's missing source. A root folder it only looks for, before it rejects the name. */
export function sees(api: Transport, path: string, call?: CallOptions): Promise<boolean> {
  const json = { name: SIGHT_PROBE, rootfs: path, command: ["none"] };
  return api.plainJson({ method: "POST", path: `${LIBPOD}/containers/create`, json, ...call }).then(
    () => true,
    (error) => (error instanceof EngineError ? !error.message.includes("no such file") : Promise.reject(error)),
  );
}
