/** A JSON number that a double would round, such as a 64-bit id. It keeps its digits. */
export class LongNumber {
  constructor(readonly digits: string) {}

  toString(): string {
    return this.digits;
  }

  /** Text, for a writer that knows no better. `writeJson` writes the number. */
  toJSON(): string {
    return this.digits;
  }
}

/** Reads a number as JSON writes it. */
export function readNumber(written: string): number | LongNumber {
  const value = Number(written);
  if (written.length < 16 || !/^-?(0|[1-9]\d*)(\.\d+)?$/.test(written) || `${value}` === written) return value;
  if (!written.includes(".")) return new LongNumber(written);
  // C prints the double 0.1 as 0.10000000000000001.
  const isDouble = [`${value}`, value.toPrecision(17)].some((form) => significant(form) === significant(written));
  return isDouble ? value : new LongNumber(written);
}

export function isNumber(value: unknown): value is number | LongNumber {
  return typeof value === "number" || value instanceof LongNumber;
}

/** A number, or one that is sent as text, as decimals and ids often are. */
export function numberIn(value: unknown): number | LongNumber | undefined {
  if (isNumber(value)) return value;
  return typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value) ? readNumber(value) : undefined;
}

/** Negative, zero or positive. A long fraction is compared with a double as a double. */
export function compareNumbers(one: number | LongNumber, other: number | LongNumber): number {
  const [a, b] = [`${one}`, `${other}`];
  const rough = Math.sign(Number(a) - Number(b));
  const hasDouble = typeof one === "number" || typeof other === "number";
  if (rough || (hasDouble && /[^-\d]/.test(a + b))) return rough;
  const places = Math.max(...[a, b].map((text) => text.split(".")[1]?.length ?? 0));
  const scaled = (text: string): bigint => {
    const [whole, fraction = ""] = text.split(".");
    return BigInt(whole + fraction.padEnd(places, "0"));
  };
  return Math.sign(Number(scaled(a) - scaled(b)));
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][\d.eE+-]*/g;

/** `JSON.parse` that rounds nothing. Node 20 does not show a reviver the source text, hence the marks. */
export function readJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!/(?<![\d."])[\d.]{16}/.test(text)) return value;
  const mark = crypto.randomUUID();
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    token[0] !== '"' && readNumber(token) instanceof LongNumber ? `"${mark}${token}"` : token,
  );
  if (marked.length === text.length) return value;
  return JSON.parse(marked, (_, item) =>
    typeof item === "string" && item.startsWith(mark) ? new LongNumber(item.slice(mark.length)) : item,
  );
}

/** `JSON.stringify` that writes a `LongNumber` as the number it is. */
export function writeJson(value: unknown, indent?: number): string | undefined {
  let mark: string | undefined;
  function marking(this: Record<string, unknown>, key: string, item: unknown): unknown {
    if (!(this[key] instanceof LongNumber)) return item;
    mark ??= crypto.randomUUID();
    return `${mark}${item}`;
  }
  const text = JSON.stringify(value, marking, indent);
  return mark ? text.replace(new RegExp(`"${mark}([^"]+)"`, "g"), "$1") : text;
}

function significant(number: string): string {
  return /[1-9](\d*[1-9])?/.exec(number.replace(/e.*|\./g, ""))?.[0] ?? "";
}
