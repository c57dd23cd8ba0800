/** A value that looks like a secret though nobody declared it. */
export interface LikelySecret {
  name: string;
  value: string;
  /**
   * `random` cannot be in a text by chance, `words` can be part of a name, and `short` is an ordinary word or number,
   * which gives something away only where it stands as a password.
   */
  looks: "random" | "words" | "short";
}

export type Setting = readonly [name: string, value: string];

const PASSWORD_WORD = /(pass(word|wd|phrase)|secret)s?$|^(db|require|root|admin)?(pass|pwd|pw)$/;
const KEY_WORD =
  /(token|apikey|credential)s?$|^((access|secret|private|master|app|auth|encryption|signing|session|jwt|license)?keys?|sk|salt|pepper|auth|authorization|pat|webhook)$/;
/** After one of those, these make the setting one about a secret: `TOKEN_URL`, `PASSWORD_MIN_LENGTH`. */
const ABOUT_WORD =
  /^(file|path|dir|sock|id|name|user|username|email|url|uri|endpoint|host|domain|port|ttl|expiry|expires?|expiration|lifetime|timeout|length|size|type|method|mode|provider|algorithm|header|prefix|issuer|audience|enabled|required|version)$/;
/** Settings whose values are all over a log. */
const NAMING_WORD = /^(user|username|name|db|database|schema|host|env|environment|project|service|repo)$/;

const DEFAULTS =
  /^(postgres(ql)?|mysql|mariadb|mongo(db)?|redis|rabbitmq|guest|root|admin|user|pass(word)?|secret|token|test(ing)?|example|default|dev(elopment)?|production|local(host)?|docker|change-?(me|it|this)|true|false|yes|no|on|off|none|null|disabled|enabled|required|optional|include|\d{1,5})$/i;
const WORDS = /^(?:[A-Z]?[a-z]+|[A-Z]+)(?:[-_.: ](?:[A-Z]?[a-z]+|[A-Z]+))*$/;
const NUMBERED_WORDS = /^[a-z]+(?:[-_. ][a-z]+)*[-_. ]?\d{1,4}$/;
const PATH = /^(?:~|\.{1,2})?\/[\w./@ -]*$|^[\w./-]+\.(?:pem|key|crt|json|txt|p12|jks|ya?ml)$/;
/** One key in 64 starts with a slash. */
const BASE64 = /^(?=.*\d)(?=(?:[^A-Z]*[A-Z]){5})[A-Za-z0-9/]{20,}$/;
const URL_START = /^[a-z][\w+.:-]*:\/\//i;
/** Secret under any name. */
const ISSUED =
  /^(gh[pousr]_|github_pat_|glpat-|[sr]k_(live|test)_|sk-|whsec_|xox[a-z]-|npm_)[\w-]{16,}$|^eyJ[\w-]+\.[\w-]+\.[\w-]+$|PRIVATE KEY-----/;
/** Vault's is a credential. AWS's, which is no UUID, only names one. */
const SECRET_ID = /secret.?id=[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Up to the last `@`, as drivers read it, since people do not escape their passwords. */
const URL_CREDENTIALS = /:\/\/([^\s:/@]*)(?::(?!\d+[/?,])([^\s"',]{1,500}))?@/g;
/** Go's MySQL driver, and Oracle's thin one. */
const BARE_CREDENTIALS = /^[\w.-]+:(\S+)@(?:tcp|unix)\(|:thin:\w+\/(\S+)@/g;
/** `BASIC_AUTH=user:password`, `NEO4J_AUTH=user/password`. */
const LOGIN_WORD = /^(auth|credentials?)$/;
const LOGIN = /^(\w[\w.@-]*)[:/]([^\s/]+)$/;
/** In a connection string, a query, a command line or an INI file. */
const PAIR =
  /(?<![\w.-])(?:(--[\w.-]{1,60})[= ]|([\w.-]{1,60}) ?= ?)(?=("[^"]*"|'[^']*'|\{[^}]*\}|[^\s;&"']{1,2000}))/g;

/** A line of YAML, or of Redis's settings. A bare `key` is more often a label's. */
const LINE =
  /^[ \t-]{0,80}(?:(?!key:)([\w.-]{1,60}):|(requirepass|masterauth))[ \t]+("[^"\n]*"|'[^'\n]*'|[^\s#]\S*)[ \t\r]*(?:$|#)/gm;

const LONGEST_VALUE = 16 * 1024;

/** The secrets among settings, and inside them. `names` are words that the stack goes by, such as its services'. */
export function likelySecrets(settings: readonly Setting[], names: readonly string[] = []): LikelySecret[] {
  const named = settings.filter(([name]) => NAMING_WORD.test(wordsOf(name).at(-1) ?? "") && !kindOf(name));
  const ordinary = new Set([...names, ...named.map(([, value]) => value)]);
  return settings
    .flatMap(([name, value]) => secretsIn(name, name, value.trim(), false))
    .filter(({ value, looks }) => looks === "random" || !ordinary.has(value));
}

/** What a program may print of a secret by itself: a URL's password, a field of JSON. */
export function partsOf(name: string, value: string): LikelySecret[] {
  return innerSecrets(name, value.trim(), true);
}

/** A value that is a secret whatever its name, such as the file of a Compose secret. */
export function wholeSecret(name: string, value: string): LikelySecret[] {
  return [...judged(name, value.trim(), "password"), ...partsOf(name, value)];
}

type Kind = "password" | "key";

/** `name` is what the mask will say, and `key` what this value is called where it stands. */
function secretsIn(name: string, key: string, value: string, inSecret: boolean): LikelySecret[] {
  if (value.length > LONGEST_VALUE) return [];
  const isAddress = URL_START.test(value);
  const kind = isAddress ? (/webhook/i.test(key) && /\/[\w-]{20,}/.test(value) ? "key" : undefined) : kindOf(key);
  const whole = judged(
    name,
    value,
    kind ?? (ISSUED.test(value) || SECRET_ID.test(`${key}=${value}`) ? "key" : undefined),
  );
  const opaque = inSecret && !kind && !isAddress && /^\S{12,}$/.test(value) ? judged(name, value, "key") : [];
  const login = LOGIN_WORD.test(wordsOf(key).at(-1) ?? "") && !PATH.test(value) ? LOGIN.exec(value) : null;
  return [
    ...whole,
    ...opaque.filter(({ looks }) => looks === "random"),
    ...(login?.[2] && login[2] !== login[1] ? judged(name, login[2], "password") : []),
    ...innerSecrets(name, value, inSecret),
  ];
}

function innerSecrets(name: string, value: string, inSecret: boolean): LikelySecret[] {
  const fields = fieldsOf(value);
  if (fields) return fields.flatMap(([key, text]) => secretsIn(name, key, text, inSecret));
  const found: LikelySecret[] = [];
  const add = (text: string, kind: Kind | undefined): void => {
    for (const form of new Set([text, percentDecoded(text)])) found.push(...judged(name, form, kind));
  };
  for (const [, user = "", password] of value.matchAll(URL_CREDENTIALS)) {
    if (password !== undefined && password !== user) add(password, "password");
    // A token in the user's place, as in a Sentry DSN or a Git remote.
    if (/^(?=.*\d)[\w-]{20,}$/.test(user)) add(user, "key");
  }
  for (const [, mysql, oracle] of value.matchAll(BARE_CREDENTIALS)) add(mysql ?? oracle ?? "", "password");
  for (const [, flag, key, text = ""] of value.matchAll(PAIR)) {
    if (!text.startsWith("--")) add(text.replace(/^["'{](.*)["'}]$/s, "$1"), kindOf(flag ?? key ?? ""));
  }
  for (const [, key, directive, text = ""] of value.matchAll(LINE)) {
    if (!URL_START.test(text)) add(text.replace(/^["'](.*)["']$/, "$1"), directive ? "password" : kindOf(key ?? ""));
  }
  return found;
}

function judged(name: string, value: string, kind: Kind | undefined): LikelySecret[] {
  if (kind === undefined || value.length < 4 || value.length > LONGEST_VALUE || DEFAULTS.test(value)) return [];
  if ((PATH.test(value) && !BASE64.test(value)) || /^(testenv-placeholder-|\$\{?\w+\}?$|\$\{)/.test(value)) return [];
  const isWords = WORDS.test(value);
  // `SORT_KEY=created_at` is no secret, and `DB_PASSWORD=swordfish` is one.
  const shortest = /^\d+$/.test(value) ? 12 : !isWords ? 6 : kind === "password" ? 8 : 16;
  if (value.length < shortest) return kind === "password" ? [{ name, value, looks: "short" }] : [];
  return [{ name, value, looks: isWords || NUMBERED_WORDS.test(value) || value.length < 12 ? "words" : "random" }];
}

function kindOf(name: string): Kind | undefined {
  const words = wordsOf(name);
  const last = words.findLastIndex((word) => PASSWORD_WORD.test(word) || KEY_WORD.test(word));
  if (last < 0 || name === "PWD" || words.slice(last + 1).some((word) => ABOUT_WORD.test(word))) return undefined;
  if (/^(public|publishable|cache|idempotency)$/.test(words[last - 1] ?? "")) return undefined;
  return words.some((word) => PASSWORD_WORD.test(word)) ? "password" : "key";
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

/** Undefined for anything but a JSON object or array. */
function fieldsOf(text: string): Setting[] | undefined {
  if (!/^[[{]/.test(text)) return undefined;
  const fields: Setting[] = [];
  try {
    JSON.parse(text, (key, value: unknown) => {
      if (typeof value === "string" || typeof value === "number") fields.push([key, String(value).trim()]);
      return value;
    });
    return fields;
  } catch {
    return undefined;
  }
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
