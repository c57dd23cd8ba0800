const LENGTH_DELIMITED = 2;
const FIXED_BYTES: Record<number, number> = { 1: 8, 5: 4 };

/** The values of a message's field with this number, which holds strings or messages. */
export function fields(message: Buffer, number: number): Buffer[] {
  const found: Buffer[] = [];
  let at = 0;
  const varint = (): number => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = message.readUInt8(at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  };
  while (at < message.length) {
    const key = varint();
    const type = key & 7;
    const value = FIXED_BYTES[type] ?? varint();
    if (type === LENGTH_DELIMITED && key >>> 3 === number) found.push(message.subarray(at, at + value));
    if (type !== 0) at += value;
  }
  return found;
}

export function text(message: Buffer, number: number): string {
  return fields(message, number).at(-1)?.toString() ?? "";
}

/** A field of type `map<string, string>`. */
export function textMap(message: Buffer, number: number): Map<string, string> {
  return new Map(fields(message, number).map((entry) => [text(entry, 1), text(entry, 2)]));
}
