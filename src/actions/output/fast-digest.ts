const PRIME = 0x01000193;
const NEWLINE = 10;
const SPACE = 32;
/** The digits follow the slash. */
const SLASH = 47;
const NINE = 57;

/**
 * A hash of output that is too large to run the rules of `normalizeOutput` over: they manage 25 MB a second, and would hold
 * up a command that is going to pass. It counts every line and word in order, less the words that hold a digit or a
 * slash, which is where times, ids, ports and paths are.
 */
export class FastDigest {
  private hash = 1;
  private word = 0;
  private varies = false;

  push(chunk: Buffer): void {
    let { hash, word, varies } = this;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] as number;
      if (byte > SPACE) {
        word = Math.imul(word ^ byte, PRIME);
        if (byte >= SLASH && byte <= NINE) varies = true;
        continue;
      }
      if (word !== 0 && !varies) hash = Math.imul(hash ^ (hash >>> 15) ^ word, PRIME);
      if (byte === NEWLINE) hash = (hash + 1) | 0;
      word = 0;
      varies = false;
    }
    this.hash = hash;
    this.word = word;
    this.varies = varies;
  }

  end(): string {
    this.push(Buffer.of(NEWLINE));
    return this.hash.toString(16);
  }
}
