/** An entry of `allow`, or of a credential's `hosts`. */
export interface HostRule {
  /** With `wildcard`, the domain under which every name matches. */
  host: string;
  wildcard: boolean;
  port?: number;
}

export interface Authority {
  host: string;
  port?: number;
}

/** Reads `HOST`, `HOST:PORT`, `*.DOMAIN` or `*.DOMAIN:PORT`. */
export function parseRule(text: string): HostRule | undefined {
  const wildcard = text.startsWith("*.");
  const authority = parseAuthority(wildcard ? text.slice(2) : text);
  return authority && { ...authority, wildcard };
}

export function parseRules(texts: string[]): HostRule[] {
  return texts.flatMap((text) => parseRule(text) ?? []);
}

/** Without `port`, whether the rule admits the host on any port. */
export function matches(rule: HostRule, host: string, port?: number): boolean {
  if (port !== undefined && rule.port !== undefined && rule.port !== port) return false;
  return rule.wildcard ? host.endsWith(`.${rule.host}`) : host === rule.host;
}

/** `HOST[:PORT]` in the one spelling that is both judged and dialled: lower case, ASCII, dotted decimal. */
export function parseAuthority(text: string): Authority | undefined {
  const parts = /^(\[[\da-f:.]+\]|[\p{L}\p{M}\p{N}_.-]{1,254})(?::(\d{1,5}))?$/iu.exec(text);
  if (!parts) return undefined;
  const port = parts[2] === undefined ? undefined : Number(parts[2]);
  if (port !== undefined && (port < 1 || port > 65_535)) return undefined;
  try {
    const host = new URL(`http://${parts[1]}`).hostname.replace(/^\[|\]$|\.$/g, "");
    return host === "" ? undefined : { host, port };
  } catch {
    return undefined;
  }
}

export function formatAuthority({ host, port }: Authority): string {
  const name = host.includes(":") ? `[${host}]` : host;
  return port === undefined ? name : `${name}:${port}`;
}
