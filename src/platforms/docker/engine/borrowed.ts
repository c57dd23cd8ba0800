import { buffer } from "node:stream/consumers";
import type { Labels, MountRequest } from "./container-types.js";
import type { Engine } from "./engine.js";

const ENGINE_ROOT = "/engine";
const BORROWED = ["bin", "sbin", "usr", "lib", "lib64", "nix", "etc/alternatives", "etc/ld.so.cache"];

/** What a container of a borrowed image must mount. */
export const ENGINE_PROGRAMS: MountRequest = {
  Type: "bind",
  Source: "/",
  Target: ENGINE_ROOT,
  ReadOnly: true,
  BindOptions: { NonRecursive: true },
};

/** Makes an image of nothing but links to the programs of the engine's machine, so there is none to pull. */
export async function importBorrowed(engine: Engine, name: string, labels: Labels): Promise<void> {
  const archive = (await import("tar-stream")).default.pack();
  for (const name of ["etc", "run", "tmp"]) archive.entry({ name, type: "directory" });
  for (const name of BORROWED) archive.entry({ name, type: "symlink", linkname: `${ENGINE_ROOT}/${name}` });
  archive.finalize();
  await engine.images.import(name, await buffer(archive), { labels });
}
