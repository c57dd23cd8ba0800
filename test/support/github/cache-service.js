/**
 * The Twirp service that @actions/cache talks to, and the blob store behind it. A job writes to its own ref's entries,
 * and reads those and then main's. Set `github.cacheTrouble` to answer a request in its place.
 */
export function cacheService(github) {
  const twirp = {
    GetCacheEntryDownloadURL(scope, { key, restore_keys = [], version }) {
      const ready = github.caches.filter((entry) => entry.isFinal && entry.version === version);
      const [found] = [scope, "refs/heads/main"].flatMap((ref) =>
        [key, ...restore_keys].flatMap(
          (start) => ready.findLast((it) => it.scope === ref && it.key.startsWith(start)) ?? [],
        ),
      );
      return { json: found ? { ok: true, signed_download_url: found.url, matched_key: found.key } : { ok: false } };
    },
    CreateCacheEntry(scope, { key, version }) {
      if (github.caches.some((it) => it.scope === scope && it.key === key))
        return { status: 409, json: { msg: "a cache entry with the same key, version and scope already exists" } };
      const url = `${github.resultsUrl}/account/cache/${github.caches.length}?sig=signed`;
      github.caches.push({ scope, key, version, url });
      return { json: { ok: true, signed_upload_url: url } };
    },
    FinalizeCacheEntryUpload(scope, { key }) {
      github.caches.find((it) => it.scope === scope && it.key === key).isFinal = true;
      return { json: { ok: true, entry_id: "1" } };
    },
  };

  return ({ method, path, headers, bytes }) => {
    const last = path.split("/").at(-1);
    const trouble = github.cacheTrouble(method === "POST" ? last : method);
    if (trouble) return trouble;
    if (method === "POST")
      return twirp[last](JSON.parse(atob(headers.authorization.split(".")[1])).ref, JSON.parse(bytes));
    if (method === "GET") return { bytes: github.caches[last].bytes };
    github.caches[last].bytes = bytes;
    return { status: 201 };
  };
}
