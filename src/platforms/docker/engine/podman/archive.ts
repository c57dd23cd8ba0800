import { posix } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import tar from "tar-stream";

/** Docker starts each name with the last part of the path. Podman leaves that out for `.`, and for a mount's root. */
export function withTopName(archive: Readable, path: string): Readable {
  const top = posix.basename(path);
  const mend = (name: string): string => (top === "." ? `./${name}` : name.startsWith("/") ? top + name : name);
  const [entries, mended, output] = [tar.extract(), tar.pack(), new PassThrough()];
  const copy = async (): Promise<void> => {
    for await (const entry of entries) {
      const { header } = entry;
      // The long forms of the names would win over the mended ones.
      const { path, linkpath, ...pax } = (header as { pax?: Record<string, string> }).pax ?? {};
      const linkname = header.type === "link" ? mend(header.linkname ?? "") : header.linkname;
      const renamed = { ...header, name: mend(header.name), linkname, pax: Object.keys(pax).length > 0 ? pax : null };
      if (header.type === "file") await pipeline(entry, mended.entry(renamed));
      else {
        mended.entry(renamed, "");
        entry.resume();
      }
    }
    mended.finalize();
  };
  Promise.all([pipeline(archive, entries), copy(), pipeline(mended, output)]).catch((error) => output.destroy(error));
  return output.on("close", () => archive.destroy());
}
