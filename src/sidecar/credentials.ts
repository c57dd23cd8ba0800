import type { Credential } from "./protocol.js";
import { bytesOf, type Swaps, swapText } from "./swap.js";

/** Under this length an encoded form would also match ordinary text. */
const MIN_ENCODED_LENGTH = 8;

/** The substitutions of one request and its response. */
export class Exchange {
  /** For the response: every form of each secret, back to its placeholder. */
  readonly inward: Swaps = new Map();

  constructor(private readonly credentials: Credential[]) {
    for (const { secret, placeholder } of credentials) {
      for (const form of formsOf(secret)) this.inward.set(bytesOf(form), placeholder);
    }
  }

  /** For a request's body, escaped as its type needs. */
  outward(contentType = ""): Swaps {
    const isForm = /x-www-form-urlencoded/i.test(contentType);
    const encode = /json/i.test(contentType) ? jsonEscaped : isForm ? encodeURIComponent : String;
    return new Map(this.credentials.map(({ placeholder, secret }) => [placeholder, bytesOf(encode(secret))]));
  }

  header(value: string): string {
    const basic = /^basic +([a-z\d+/]+=*)$/i.exec(value)?.[1];
    if (basic === undefined) return swapText(value, this.outward());
    const pair = Buffer.from(basic, "base64").toString("latin1");
    const real = swapText(pair, this.outward());
    if (real === pair) return value;
    const encoded = Buffer.from(real, "latin1").toString("base64");
    this.inward.set(encoded, basic);
    return `Basic ${encoded}`;
  }
}

function formsOf(secret: string): string[] {
  const json = jsonEscaped(secret);
  const url = encodeURIComponent(secret);
  const escaped = [
    json,
    json.replaceAll("/", "\\/"),
    json.replace(/[^ -~]/g, unicodeEscape),
    json.replace(/[<>&]/g, unicodeEscape),
    url,
    url.replace(/%../g, (code) => code.toLowerCase()),
    new URLSearchParams({ "": secret }).toString().slice(1),
  ];
  const hex = Buffer.from(secret).toString("hex");
  const encoded = [hex, hex.toUpperCase(), ...base64Forms(secret)];
  return [secret, ...escaped, ...encoded.filter((form) => form.length >= MIN_ENCODED_LENGTH)];
}

/** The characters that the secret alone decides, at each of the three places where it can start in a group. */
function base64Forms(secret: string): string[] {
  return [0, 1, 2].flatMap((offset) => {
    const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(secret)]);
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    return [bytes.toString("base64").slice(start, end), bytes.toString("base64url").slice(start, end)];
  });
}

function jsonEscaped(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
