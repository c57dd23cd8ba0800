import { createHash, hash } from "node:crypto";
import { StringDecoder } from "node:string_decoder";

/** A line that gives a verdict and names its subject, as test runners print them. */
const VERDICT_LINE =
  /^ ?(?:[✓✔✗✖✘×❯] |(?:ok|not ok|PASS|PASSED|FAIL|FAILED|--- PASS|--- FAIL)\b(?=.*\w)|[\w/.-]+::.* (?:PASSED|FAILED)\b|test \S+ \.\.\. (?:ok|FAILED)\b).*\n?/gm;
const LONGEST_LINE = 64 * 1024;

/**
 * Hashes output in constant memory. Runners that work in parallel print their verdicts and paragraphs in any order,
 * so these are summed. Inside a paragraph order counts: a bare "failed" belongs to the line above it.
 */
export class OutputDigest {
  private readonly decoder = new StringDecoder();
  private paragraph = createHash("sha256");
  private inParagraph = false;
  private unfinished = "";
  private sum = 0n;

  /** `normalize` takes what varies from run to run out of whole lines. */
  constructor(private readonly normalize: (lines: string) => string) {}

  push(chunk: Buffer): void {
    let text = this.unfinished + this.decoder.write(chunk);
    // An endless line is broken at fixed places, so that the hash does not depend on how it arrived.
    while (text.length > LONGEST_LINE) {
      const end = text.lastIndexOf("\n", LONGEST_LINE) + 1 || LONGEST_LINE;
      this.take(text.slice(0, end));
      text = text.slice(end);
    }
    this.unfinished = text;
  }

  end(): string {
    this.take(`${this.unfinished}${this.decoder.end()}\n`);
    this.closeParagraph();
    return this.sum.toString(16);
  }

  private take(lines: string): void {
    const rest = this.normalize(lines).replace(VERDICT_LINE, (line) => {
      // TAP numbers its cases in the order in which they end.
      this.add(hash("sha256", line.replace(/^( ?(?:not )?ok) \d+ -/, "$1")));
      return "";
    });
    for (const [index, part] of rest.split(/(?<=^|\n)\n/).entries()) {
      if (index > 0) this.closeParagraph();
      this.paragraph.update(part);
      this.inParagraph ||= part !== "";
    }
  }

  private closeParagraph(): void {
    if (!this.inParagraph) return;
    this.add(this.paragraph.digest("hex"));
    this.paragraph = createHash("sha256");
    this.inParagraph = false;
  }

  private add(hex: string): void {
    this.sum = BigInt.asUintN(64, this.sum + BigInt(`0x${hex.slice(0, 16)}`));
  }
}

const PRIME = 0x01000193;
const NEWLINE = 10;
const SPACE = 32;
/** The digits follow the slash. */
const SLASH = 47;
const NINE = 57;

/**
 * A hash of output that is too large for `normalizeOutput`, whose rules manage 25 MB a second, and would hold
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
