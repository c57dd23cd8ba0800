/** The source of a regular expression that matches only this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The glob for `--only` that matches only this name. */
export function literalGlob(name: string): string {
  return name.replace(/[\\*?]/g, "\\$&");
}

/** Names are not paths: `*` and `?` are the only special characters, and they match anything. A backslash escapes. */
export function namePattern(glob: string): RegExp {
  const source = glob.replace(/\\([*?\\])|\*+|[?$()+.[\\\]^{|}]/g, (token, escaped?: string) =>
    token.startsWith("*") ? ".*" : token === "?" ? "." : `\\${escaped ?? token}`,
  );
  return new RegExp(`^${source}$`, "su");
}

/** One word of a sh command, in quotes only where it needs them. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
