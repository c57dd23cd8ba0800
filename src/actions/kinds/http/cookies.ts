import type { CookieJar } from "tough-cookie";
import type { StepValues } from "../../values.js";

/** An action reads the cookies of `test.before` until it gets one of its own. It then works on a copy. */
const jars = new WeakMap<StepValues, CookieJar>();

export function cookieHeader(owner: StepValues, url: URL): string | undefined {
  return (jars.get(owner) ?? sharedJar(owner))?.getCookieStringSync(url.href);
}

export async function storeCookies(owner: StepValues, url: URL, setCookies: string[]): Promise<void> {
  const { CookieJar } = await import("tough-cookie");
  const jar = jars.get(owner) ?? sharedJar(owner)?.cloneSync() ?? new CookieJar();
  jars.set(owner, jar);
  for (const cookie of setCookies) jar.setCookieSync(cookie, url.href, { ignoreError: true });
}

function sharedJar({ shared }: StepValues): CookieJar | undefined {
  return shared && jars.get(shared);
}
