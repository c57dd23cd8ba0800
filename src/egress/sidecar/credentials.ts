import { formsOf, jsonEscaped } from "../../secrets/forms.js";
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
      for (const form of formsOf(secret)) {
        // A form with an escape in it is distinctive at any length.
        const distinctive = form === secret || form.length >= MIN_ENCODED_LENGTH || /[%\\&]/.test(form);
        if (distinctive) this.inward.set(bytesOf(form), placeholder);
      }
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
