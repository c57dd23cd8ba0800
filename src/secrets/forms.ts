/** Every spelling of a value that programs commonly print, the value itself first. */
export function formsOf(value: string): Set<string> {
  const bytes = Buffer.from(value);
  const hex = bytes.toString("hex");
  const forms = new Set([value, hex, hex.toUpperCase(), ...base64Forms(bytes)]);
  if (/^[\w.-]*$/.test(value)) return forms;
  for (const form of [...layoutForms(value), ...urlForms(bytes), ...jsonForms(value), ...quotedForms(value)]) {
    forms.add(form);
  }
  return forms;
}

/** The lines of a multi-line value that say something by themselves: a logger may put a prefix before each. */
export function tellingLines(value: string): string[] {
  if (!value.includes("\n")) return [];
  const lines = value.split("\n").map((line) => line.trim());
  return lines.filter((line) => line.length >= 6 && /[\p{L}\p{N}]/u.test(line) && !/^-----.*-----$/.test(line));
}

/** Inside longer data a value starts at one of three alignments, and its edge characters depend on its neighbours. */
function base64Forms(bytes: Buffer): string[] {
  return [0, 1, 2].flatMap((shift) => {
    const encoded = Buffer.concat([Buffer.alloc(shift), bytes]).toString("base64");
    const first = Math.ceil((shift * 8) / 6);
    const inner = encoded.slice(first, Math.floor(((shift + bytes.length) * 8) / 6));
    const forms = [inner, encoded.slice(first)];
    if (!/[+/]/.test(inner)) return forms;
    const urlSafe = inner.replaceAll("+", "-").replaceAll("/", "_");
    return [...forms, urlSafe, encodeURIComponent(inner), inner.replaceAll("/", "\\/")];
  });
}

/** Other line endings, and what an unquoted `echo $VALUE` prints. */
function layoutForms(value: string): string[] {
  return [value.replace(/\r?\n/g, "\n"), value.replace(/\r?\n/g, "\r\n"), value.replace(/[ \t\n]+/g, " ")];
}

const ESCAPED_IN_URLS = [
  /[^\w.~-]/g, // RFC 3986, Go, curl
  /[^\w.~/-]/g, // Python's quote
  /[^\w.-]/g, // PHP
  /[^\w.*-]/g, // URLSearchParams, Java
  /[^\w.~!*'()-]/g, // encodeURIComponent
  /[^\w.~!*'()$&+,%-]/g, // a URL's password
  /[^\w.~!*'()#$&+,/:;=?@-]/g, // encodeURI
];

function urlForms(bytes: Buffer): string[] {
  const text = bytes.toString("latin1");
  const spellings = new Set(ESCAPED_IN_URLS.map((unsafe) => text.replace(unsafe, (byte) => `%${hexOf(byte, 2)}`)));
  return [...spellings]
    .flatMap((form) => [form, form.replace(/%[0-9a-f]{2}/g, (code) => code.toUpperCase())])
    .flatMap((form) => [form, form.replaceAll("%20", "+")]);
}

function jsonForms(value: string): string[] {
  const plain = jsonEscaped(value);
  const ascii = plain.replace(/[\u007f-\uffff]/g, unicodeEscape); // Python, PHP
  const go = plain.replace(/[<>&\u2028\u2029]/g, unicodeEscape);
  const dotnet = value.replace(/./gs, (char) =>
    /["'+<>&`\u007f-\uffff]/.test(char) ? `\\u${hexOf(char, 4).toUpperCase()}` : jsonEscaped(char),
  );
  const slashed = [plain, ascii].map((form) => form.replaceAll("/", "\\/"));
  // Twice: JSON inside a JSON string, as in structured logs and MCP text results.
  return [plain, ascii, go, dotnet, ...slashed, jsonEscaped(plain), jsonEscaped(ascii)];
}

/** XML and HTML, as in JUnit reports; a single-quoted shell word, as in `set -x`; `$$`, as in Compose's output. */
function quotedForms(value: string): string[] {
  const text = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const attribute = text.replaceAll('"', "&quot;");
  const apostrophes = ["&apos;", "&#39;", "&#x27;"].map((entity) => attribute.replaceAll("'", entity));
  return [text, attribute, ...apostrophes, value.replaceAll("'", "'\\''"), value.split("$").join("$$")];
}

export function jsonEscaped(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function unicodeEscape(char: string): string {
  return `\\u${hexOf(char, 4)}`;
}

function hexOf(char: string, digits: number): string {
  return char.charCodeAt(0).toString(16).padStart(digits, "0");
}
