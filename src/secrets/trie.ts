/** How many bytes before a match `Trie.longestAt` may read. */
export const LOOK_BEHIND = 16;
/** The longest line break, with its indent, that may interrupt a match. */
export const LONGEST_GAP = 20;

export interface Pattern<Tag> {
  tag: Tag;
  /** Matches only between bytes that are neither letters nor digits. */
  wholeWord: boolean;
}

export interface Match<Tag> {
  start: number;
  end: number;
  tag: Tag;
}

interface Node<Tag> {
  /** One character a byte. */
  edge: string;
  children?: Map<number, Node<Tag>>;
  pattern?: Pattern<Tag>;
}

/** A radix tree of byte strings, so that a thousand tokens with one prefix cost no more to try than one. */
export class Trie<Tag> {
  private readonly root: Node<Tag> = { edge: "" };

  /** The place of these bytes, made if need be. Setting its `pattern` makes them match. */
  entry(bytes: Buffer): { pattern?: Pattern<Tag> } {
    let node = this.root;
    let rest = bytes.toString("latin1");
    while (rest !== "") {
      node.children ??= new Map();
      const child = node.children.get(rest.charCodeAt(0)) ?? { edge: rest };
      let shared = 0;
      while (shared < child.edge.length && child.edge.charCodeAt(shared) === rest.charCodeAt(shared)) shared++;
      const next = shared === child.edge.length ? child : split(child, shared);
      node.children.set(rest.charCodeAt(0), next);
      node = next;
      rest = rest.slice(shared);
    }
    return node;
  }

  /** The longest pattern that starts here; "undecided" when that depends on bytes that are still to come. */
  longestAt(bytes: Buffer, start: number, more: boolean): Match<Tag> | "undecided" | undefined {
    let node = this.root.children?.get(bytes[start] as number);
    let longest: Match<Tag> | undefined;
    let matched = 1;
    for (let at = start + 1; node; ) {
      const whole = matched === node.edge.length;
      if (whole && node.pattern && (!node.pattern.wholeWord || standsAlone(bytes, start, at))) {
        longest = { start, end: at, tag: node.pattern.tag };
      }
      if (whole && !node.children && !node.pattern?.wholeWord) break;
      if (!continues(node, matched, bytes[at])) at += wrapAt(bytes, at);
      if (at >= bytes.length) return more ? "undecided" : longest;
      if (!continues(node, matched, bytes[at])) break;
      if (whole) node = node.children?.get(bytes[at] as number);
      matched = whole ? 1 : matched + 1;
      at++;
    }
    return longest;
  }
}

function split<Tag>(node: Node<Tag>, at: number): Node<Tag> {
  const edge = node.edge.slice(0, at);
  node.edge = node.edge.slice(at);
  return { edge, children: new Map([[node.edge.charCodeAt(0), node]]) };
}

function continues<Tag>(node: Node<Tag>, matched: number, byte: number | undefined): boolean {
  return matched < node.edge.length ? node.edge.charCodeAt(matched) === byte : !!node.children?.has(byte ?? -1);
}

function standsAlone(bytes: Buffer, start: number, end: number): boolean {
  return !/[A-Za-z0-9]/.test(String.fromCharCode(bytes[start - 1] ?? 0, bytes[end] ?? 0));
}

const [LINE_FEED, RETURN, BACKSLASH] = Buffer.from("\n\r\\");
/** A line break, plain or JSON-escaped, with its indent; or the start of one at the end of the bytes. */
const GAP = /^(?:\r?\n|(?:\\r)?\\n) {0,16}|^(?:\r|\\(?:r\\?)?)$/;

export function mayWrap(byte: number | undefined): boolean {
  return byte === LINE_FEED || byte === RETURN || byte === BACKSLASH;
}

/** The length of the break with which `base64`, PEM or `xxd -p` wrapped a line of encoded data here, or 0. */
function wrapAt(bytes: Buffer, at: number): number {
  if (!mayWrap(bytes[at]) || at < LOOK_BEHIND) return 0;
  if (!/^[\w+/-]+$/.test(bytes.toString("latin1", at - LOOK_BEHIND, at))) return 0;
  return GAP.exec(bytes.toString("latin1", at, at + LONGEST_GAP))?.[0].length ?? 0;
}
