import { SHORTEST_STRONG } from "./redactor.js";

const SECRET_NAME = /(PASS(WORD|WD|PHRASE)?|SECRET|TOKEN|KEY|CREDENTIALS?)(_BASE)?$/i;
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s/@]+)@/;

/** The settings that look like secrets though nobody declared them, such as a password from `.env`. */
export function likelySecrets(settings: unknown): [name: string, value: string][] {
  if (typeof settings !== "object" || settings === null) return [];
  return Object.entries(settings).flatMap(([name, value]): [string, string][] => {
    if (typeof value !== "string") return likelySecrets(value);
    const secret = (SECRET_NAME.test(name) ? value : URL_PASSWORD.exec(value)?.[1]) ?? "";
    return secret.length < SHORTEST_STRONG || secret.startsWith("testenv-placeholder-") ? [] : [[name, secret]];
  });
}
