import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Redactor } from "../../src/secrets/redactor.js";

const SECRET = `s3c/r+t "v@l" <é>&'x?~>~$_0192`;
const MASK = "[redacted:KEY]";
const seeded = { seed: 22, numRuns: 300 };

function knowing(value, name = "KEY") {
  const redactor = new Redactor();
  redactor.add(name, value);
  return redactor;
}

function streamed(redactor, text, sizes = [1]) {
  const stream = redactor.stream();
  const bytes = Buffer.from(text);
  const pieces = [];
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const size = sizes[turn % sizes.length];
    pieces.push(stream.push(bytes.subarray(at, at + size)));
    at += size;
  }
  return { text: Buffer.concat([...pieces, stream.end()]).toString(), found: [...stream.found] };
}

const json = (text) => JSON.stringify(text).slice(1, -1);
const wrap = (text, width, gap) => text.match(new RegExp(`.{1,${width}}`, "g")).join(gap);

describe("forms", () => {
  const forms = {
    raw: SECRET,
    base64: Buffer.from(SECRET).toString("base64"),
    hex: Buffer.from(SECRET).toString("hex"),
    "upper-case hex": Buffer.from(SECRET).toString("hex").toUpperCase(),
    encodeURIComponent: encodeURIComponent(SECRET),
    "lower-case escapes": encodeURIComponent(SECRET).replace(/%../g, (code) => code.toLowerCase()),
    encodeURI: encodeURI(SECRET),
    "a form": new URLSearchParams({ a: SECRET }).toString().slice(2),
    "a URL's password": Object.assign(new URL("http://u@h"), { password: SECRET }).password,
    "Python's quote": "s3c/r%2Bt%20%22v%40l%22%20%3C%C3%A9%3E%26%27x%3F~%3E~%24_0192",
    JSON: json(SECRET),
    "JSON in JSON": json(json(SECRET)),
    "Python's JSON": String.raw`s3c/r+t \"v@l\" <\u00e9>&'x?~>~$_0192`,
    "PHP's JSON": String.raw`s3c\/r+t \"v@l\" <\u00e9>&'x?~>~$_0192`,
    "Go's JSON": String.raw`s3c/r+t \"v@l\" \u003cé\u003e\u0026'x?~\u003e~$_0192`,
    ".NET's JSON": String.raw`s3c/r\u002Bt \u0022v@l\u0022 \u003C\u00E9\u003E\u0026\u0027x?~\u003E~$_0192`,
    XML: "s3c/r+t &quot;v@l&quot; &lt;é&gt;&amp;&apos;x?~&gt;~$_0192",
    "a shell trace": String.raw`s3c/r+t "v@l" <é>&'\''x?~>~$_0192`,
    "Compose's output": `s3c/r+t "v@l" <é>&'x?~>~$$_0192`,
  };

  test.each(Object.entries(forms))("%s is masked, whole or a byte at a time", (_, form) => {
    expect(knowing(SECRET).text(`a ${form} b`)).toBe(`a ${MASK} b`);
    expect(streamed(knowing(SECRET), `a ${form} b`)).toEqual({ text: `a ${MASK} b`, found: ["KEY"] });
  });

  test("a secret inside longer base64 or hex is masked at any alignment and wherever the lines wrap", () => {
    const layout = fc.record({
      secret: fc.string({ unit: "grapheme", minLength: 6, maxLength: 60 }).map((text) => `<${text}>`),
      before: fc.nat(130),
      encoding: fc.constantFrom("base64", "base64url", "hex"),
      width: fc.constantFrom(60, 64, 76, 9999),
      gap: fc.constantFrom("\n", "\r\n", "\\n", "\\r\\n", "\n    "),
      sizes: fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 }),
    });
    fc.assert(
      fc.property(layout, ({ secret, before, encoding, width, gap, sizes }) => {
        const text = wrap(Buffer.from(`${"u".repeat(before)}:${secret}@host`).toString(encoding), width, gap);
        const redacted = knowing(secret).text(text);
        const left = redacted.replaceAll(gap, "").split(MASK);
        expect(left).toHaveLength(2);
        expect(left.join("").length).toBeLessThanOrEqual(Buffer.alloc(before + 6).toString(encoding).length + 5);
        expect(streamed(knowing(secret), text, sizes)).toEqual({ text: redacted, found: ["KEY"] });
      }),
      seeded,
    );
  });

  test("a trailing newline is not part of a secret", () => {
    expect(knowing("correct-horse-battery\n").text("is correct-horse-battery.")).toBe(`is ${MASK}.`);
  });
});

describe("a multi-line secret", () => {
  const secret = '{\n  "port": 5432,\n  "key": "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC"\n}';

  test.each([secret, secret.replaceAll("\n", "\r\n"), json(secret), secret.replace(/\s+/g, " ")])(
    "is masked as %j",
    (form) => expect(knowing(secret).text(`<${form}>`)).toBe(`<${MASK}>`),
  );

  test("is masked line by line behind a logger's prefix", () => {
    expect(streamed(knowing(secret), secret.replace(/^/gm, "api | "))).toEqual({
      text: `api | {\napi |   ${MASK}\napi |   ${MASK}\napi | }`,
      found: ["KEY"],
    });
  });

  test("leaves other braces alone, and JSON valid", () => {
    const document = JSON.stringify({ a: { b: secret }, c: {} }, null, 2);
    expect(JSON.parse(knowing(secret).text(document))).toEqual({ a: { b: MASK }, c: {} });
  });

  test("is not found on the evidence of an ordinary line", () => {
    expect(streamed(knowing(secret), '"port": 5432,').found).toEqual([]);
  });
});

describe("streams", () => {
  test("mask exactly what a plain search finds, overlaps included, however the bytes are cut", () => {
    const word = (minLength, maxLength) => fc.string({ unit: fc.constantFrom("!", "."), minLength, maxLength });
    const input = fc.record({
      secrets: fc.array(fc.oneof(word(6, 9), word(22, 60)), { minLength: 1, maxLength: 4 }),
      parts: fc.array(fc.oneof(fc.nat(3), word(0, 30), fc.constant(" ".repeat(70))), { maxLength: 12 }),
      sizes: fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 1 }),
    });
    fc.assert(
      fc.property(input, ({ secrets, parts, sizes }) => {
        const redactor = new Redactor();
        for (const secret of secrets) redactor.add("KEY", secret);
        const text = parts.map((part) => (typeof part === "number" ? (secrets[part] ?? "") : part)).join("");
        let expected = "";
        for (let at = 0, masked = 0; at < text.length; at++) {
          const length = Math.max(0, ...secrets.filter((secret) => text.startsWith(secret, at)).map((s) => s.length));
          if (at >= masked) expected += length > 0 ? MASK : text[at];
          masked = Math.max(masked, at + length);
        }
        expect(redactor.text(text)).toBe(expected);
        expect(streamed(redactor, text, sizes).text).toBe(expected);
      }),
      seeded,
    );
  });

  test("pass on other bytes unchanged, and a finished line at once", () => {
    const stream = knowing(SECRET).stream();
    const bytes = Buffer.from([0xff, 0xc3, 0, ...Buffer.from("ends like s3c\n")]);
    expect(stream.push(bytes)).toEqual(bytes);
    expect(stream.push(Buffer.from("s3c")).toString()).toBe("");
    expect(stream.end().toString()).toBe("s3c");
  });

  test("mask a value that was added after they were opened", () => {
    const redactor = new Redactor();
    const stream = redactor.stream();
    redactor.add("KEY", "added-much-later");
    expect(Buffer.concat([stream.push(Buffer.from("added-much-later")), stream.end()]).toString()).toBe(MASK);
  });
});

describe("values that the run came across", () => {
  test("are masked but not found, unless they are declared secrets too", () => {
    const redactor = knowing("declared-secret-value");
    redactor.hide("cookie sid", "0a1b2c3d4e5f");
    redactor.hide("cookie", "declared-secret-value");
    redactor.hide("cookie theme", "dark");
    expect(streamed(redactor, "0a1b2c3d4e5f dark")).toEqual({ text: "[redacted:cookie-sid] dark", found: [] });
    expect(streamed(redactor, "declared-secret-value").found).toEqual(["KEY"]);
  });

  test("are each masked when thousands share a prefix", () => {
    const redactor = new Redactor();
    const tokens = Array.from({ length: 3000 }, (_, index) => `eyJhbGciOiJIUzI1NiJ9.${index * 7919}.signature`);
    for (const token of tokens) redactor.hide("KEY", token);
    expect(redactor.text(tokens.join(" "))).toBe(tokens.map(() => MASK).join(" "));
  });
});

describe("weak secrets", () => {
  test("under four bytes are left alone, and the caller is told", () => {
    const redactor = new Redactor();
    expect([redactor.add("ONE", "1"), redactor.add("EMPTY", " "), redactor.add("PIN", "1234")]).toEqual([
      false,
      false,
      true,
    ]);
    expect(redactor.text("exit 1 on 127.0.0.1")).toBe("exit 1 on 127.0.0.1");
  });

  test("of four or five characters are masked as whole words", () => {
    expect(streamed(knowing("test"), "latest testenv u:test@h test").text).toBe(`latest testenv u:${MASK}@h ${MASK}`);
  });

  test("are those under twelve characters", () => {
    expect([knowing("postgres").isWeak("KEY"), knowing("twelve-chars").isWeak("KEY")]).toEqual([true, false]);
  });

  test("never come back in their own replacement", () => {
    expect(knowing("BILLING_TOKEN", "BILLING_TOKEN").text("is BILLING_TOKEN")).toBe("is ***");
  });

  test("leave a result's keys, statuses, names and numbers as they are", () => {
    const redactor = new Redactor();
    for (const value of ["pass", "test", "status", "2027", "strong-secret-value"]) redactor.add("KEY", value);
    const shape = {
      status: "pass",
      phase: "test",
      name: "unit test of cart",
      ts: "2027-01-01T00:00:00Z",
      durationMs: 2027,
    };
    expect(
      redactor.result({ ...shape, reason: "got pass", actual: { name: "pass" }, tags: ["strong-secret-value"] }),
    ).toEqual({ ...shape, reason: `got ${MASK}`, actual: { name: MASK }, tags: [MASK] });
  });
});

test("foreign JSON is redacted in its strings, numbers and keys", () => {
  const value = { 123456789012: [123456789012, "n 123456789012", 7, null, true] };
  expect(knowing("123456789012").value(value)).toEqual({ [MASK]: [MASK, `n ${MASK}`, 7, null, true] });
});
