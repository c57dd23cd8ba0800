/** The source of a regular expression that matches only this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The glob for `--only` that matches only this name. */
export function literalGlob(name: string): string {
  return name.replace(/[\\*?]/g, "\\$&");
}

/** The one name that a glob matches. Undefined when it has a wildcard. */
export function literalName(glob: string): string | undefined {
  return /[*?]/.test(glob.replace(/\\./gs, "")) ? undefined : glob.replace(/\\([*?\\])/g, "$1");
}

/** Names are not paths: `*` and `?` are the only special characters, and they match anything. A backslash escapes. */
export function namePattern(glob: string): RegExp {
  const source = glob.replace(/\\([*?\\])|\*+|[?$()+.[\\\]^{|}]/g, (token, escaped?: string) =>
    token.startsWith("*") ? ".*" : token === "?" ? "." : `\\${escaped ?? token}`,
  );
  return new RegExp(`^${source}$`, "su");
}

/** The name, and each start of it that " > " follows: the test of a row goes by its table's name too. */
export function namesOfAction(name: string): string[] {
  return [name, ...[...name.matchAll(/ > /g)].map(({ index }) => name.slice(0, index))];
}

/** One word of a sh command, in quotes only where it needs them. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
