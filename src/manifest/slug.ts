/** Any text as a name that Docker, a host name and a file system all take: `a-z`, `0-9` and inner dashes. */
export function slug(text: string, maxLength = 40): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.match(/[a-z0-9]+/g) ?? ["x"];
  return words.join("-").slice(0, maxLength).replace(/-$/, "");
}
