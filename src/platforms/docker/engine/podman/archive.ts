import { posix } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import tar, { type Pack } from "tar-stream";
import { realPath } from "../../../../host/paths.js";
import { ROLE_LABEL } from "../../../../isolation/labels.js";
import type { Container } from "../container-types.js";
import { EngineError } from "../errors.js";
import type { CallOptions, Transport } from "../transport.js";
import { statOf } from "./libpod.js";

const LEFT_OUT = ["dev", "proc", "sys"];
const ABOVE = "/above";

/** A tar of the path, as Docker gives it: whole, and each name starting with the last part of the path. */
export async function getArchive(api: Transport, id: string, path: string, call?: CallOptions): Promise<Readable> {
  const top = posix.basename(path);
  const read = (container: string, path: string): Promise<Readable> =>
    api.stream({ path: `/containers/${container}/archive`, query: { path }, ...call });
  const { Image, Config, Mounts } = await api.json<Container>({ path: `/containers/${id}/json`, ...call });
  const mount = Mounts.find(({ Destination }) => Destination === posix.resolve(path));
  if (!mount || Config.Labels[ROLE_LABEL] !== "helper" || (await isReadWhole(api, id, path, call))) {
    const mend = (name: string): string => (top === "." ? `./${name}` : name.startsWith("/") ? top + name : name);
    return renamed(await read(id, path), mend);
  }

  // A second helper mounts a folder further up.
  const source = realPath(mount.Source);
  let above = source;
  while (above !== "/" && LEFT_OUT.includes(posix.basename(above))) above = posix.dirname(above);
  above = posix.dirname(above);
  const HostConfig = { Mounts: [{ Type: "bind", Source: above, Target: ABOVE, ReadOnly: true }], NetworkMode: "none" };
  const json = { Image, Cmd: ["none"], Labels: Config.Labels, HostConfig };
  const { Id } = await api.json<{ Id: string }>({ method: "POST", path: "/containers/create", json, ...call });
  const remove = (): Promise<void> =>
    api.json({ method: "DELETE", path: `/containers/${Id}`, query: { force: true, v: true } });
  const archive = await read(Id, posix.join(ABOVE, posix.relative(above, source))).catch(async (error) => {
    await remove();
    throw error;
  });
  return renamed(archive, (name) => name.replace(/^[^/]*/, () => top), remove);
}

/** Where a container does not run, Podman cannot read a mounted file, and leaves `LEFT_OUT` out of a mounted folder. */
async function isReadWhole(api: Transport, id: string, mount: string, call?: CallOptions): Promise<boolean> {
  try {
    for (const name of LEFT_OUT) if (await statOf(api, id, posix.join(mount, name), call)) return false;
    return (await statOf(api, id, mount, call)) !== undefined;
  } catch (error) {
    if (error instanceof EngineError) return false;
    throw error;
  }
}

/** `afterwards` is done before the new archive ends, or when its reader leaves. */
function renamed(archive: Readable, rename: (name: string) => string, afterwards?: () => Promise<void>): Readable {
  const [packed, output] = [tar.pack(), new PassThrough()];
  const copied = copyEntries(archive, packed, rename)
    .finally(afterwards)
    .then(() => packed.finalize());
  Promise.all([copied, pipeline(packed, output)]).catch((error) => output.destroy(error));
  return output.on("close", () => archive.destroy());
}

async function copyEntries(archive: Readable, to: Pack, rename: (name: string) => string): Promise<void> {
  const entries = tar.extract();
  const copy = async (): Promise<void> => {
    for await (const entry of entries) {
      const { header } = entry;
      // The long forms of the names would win over the new ones.
      const { path, linkpath, ...pax } = (header as { pax?: Record<string, string> }).pax ?? {};
      const linkname = header.type === "link" ? rename(header.linkname ?? "") : header.linkname;
      const mended = { ...header, name: rename(header.name), linkname, pax: Object.keys(pax).length > 0 ? pax : null };
      if (header.type === "file") await pipeline(entry, to.entry(mended));
      else {
        to.entry(mended, "");
        entry.resume();
      }
    }
  };
  await Promise.all([pipeline(archive, entries), copy()]);
}
