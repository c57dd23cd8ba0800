import { createHash } from "node:crypto";
import { hasOneListenerAtMost, type Inside } from "../../../platforms/docker/containers/inside.js";
import type { DataAccess } from "../../../platforms/docker/data/archives.js";
import { type DataPlace, destinationsOf } from "../../../platforms/docker/data/places.js";
import { memoryMounts, mountOf, writtenSince } from "../../../platforms/docker/data/written.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { Engine } from "../../../platforms/docker/engine/engine.js";

/** Each serves files, or runs a program for each request, so it remembers nothing from one request to the next. */
const FORGETFUL = /^(httpd|nc|tcpsvd|x?inetd|vsftpd)$/;

/** A server that has all that it was told in its files. */
export interface FileServer {
  container: Container;
  places: DataPlace[];
}

/**
 * Whether all that the server has been told since `sinceMs`, by `performance.now()`, is in its places. That a server
 * writes to a volume does not show it: LocalStack does, and keeps its buckets in memory.
 */
export async function keepsAllInFiles(
  engine: Engine,
  { container, places }: FileServer,
  inside: Inside,
  sinceMs: number,
): Promise<boolean> {
  if (places.length === 0 || !FORGETFUL.test(inside.program) || !hasOneListenerAtMost(inside)) return false;
  const nowMs = (await engine.clock())();
  const times = { nowMs, sinceMs: nowMs - (performance.now() - sinceMs) };
  const writable = container.Mounts.filter(({ RW }) => RW).map(({ Destination }) => Destination);
  const written = await writtenSince(engine, container, ["/", ...writable, ...memoryMounts(container)], times);
  const saved = places.flatMap((place) => destinationsOf(container, place));
  return written?.every(({ path }) => saved.includes(mountOf(container, path) ?? "")) ?? false;
}

/** A digest of the names and contents of its files. */
export async function digestOfFiles(data: DataAccess, { places }: FileServer): Promise<string> {
  const digest = createHash("sha256");
  for (const place of places) {
    for await (const { path, content } of data.entries(place)) {
      digest.update(`\0${path}\0`);
      for await (const chunk of content ?? []) digest.update(chunk);
    }
  }
  return digest.digest("hex");
}
