import type { CookieJar } from "tough-cookie";
import type { ActiveCall } from "../../call.js";
import { listOf } from "../../expect/unmet.js";
import { hideCookies } from "../../hide.js";
import type { StepValues } from "../../values.js";
import type { Head } from "./reply.js";
import { type HttpRequest, namesOf, siteOf } from "./request.js";

/** An action reads the cookies of `test.before` until it gets one of its own. It then works on a copy. */
const jars = new WeakMap<StepValues, CookieJar>();

/** The cookies of one call, through all its redirects. */
export class Cookies {
  /** Those that this call was given. A `cookie` header replaces only the earlier ones. */
  private fresh: CookieJar | undefined;

  constructor(
    private readonly active: ActiveCall,
    private readonly first: HttpRequest,
  ) {}

  addTo(request: HttpRequest): HttpRequest {
    const given = request.headers.cookie;
    const { values } = this.active;
    const jar = given === undefined ? (jars.get(values) ?? sharedJar(values)) : this.fresh;
    // Cookies ignore ports, so the live stack would get the test stack's and the reverse.
    if (!jar || request.access !== "none") return request;
    const stored = this.addresses(request).flatMap((address) => jar.getCookiesSync(address, { sort: true }));
    if (stored.length === 0) return request;
    const isRenewed = (pair: string): boolean => stored.some(({ key }) => pair.startsWith(`${key}=`));
    const kept = given?.split(/; */).filter((pair) => pair && !isRenewed(pair)) ?? [];
    const cookie = [...stored.map((one) => one.cookieString()), ...kept].join("; ");
    return { ...request, headers: { ...request.headers, cookie } };
  }

  async store(request: HttpRequest, { headers }: Head): Promise<void> {
    const { values, caller } = this.active;
    const received = listOf(headers["set-cookie"]);
    hideCookies(
      caller,
      received.map((line) => line.replace(/;.*/s, "")),
    );
    if (received.length === 0 || request.access !== "none") return;
    const { Cookie, CookieJar } = await import("tough-cookie");
    const own = jars.get(values) ?? sharedJar(values)?.cloneSync() ?? new CookieJar(undefined, { looseMode: true });
    jars.set(values, own);
    if (this.first.headers.cookie !== undefined) this.fresh ??= new CookieJar();
    const set = (jar: CookieJar | undefined, line: string, address: string): unknown => {
      const cookie = Cookie.parse(line, { loose: true });
      if (!cookie) return undefined;
      // The library counts Max-Age from the last use, and takes a host such as `web` for a public suffix.
      if (typeof cookie.maxAge === "number") {
        cookie.expires = new Date(Date.now() + Math.min(Math.max(cookie.maxAge, -1), 2 ** 31) * 1000);
        cookie.maxAge = null;
      }
      if (cookie.domain === new URL(address).hostname && !/\.|^localhost$/.test(cookie.domain)) cookie.domain = null;
      return jar?.setCookieSync(cookie, address, { ignoreError: true });
    };
    const addresses = this.addresses(request);
    for (const line of received) {
      for (const jar of [own, this.fresh]) addresses.some((address) => set(jar, line, address));
    }
  }

  /** The library decodes a path once, and curl and browsers compare it as it is sent. */
  private addresses(request: HttpRequest): string[] {
    const { protocol, pathname } = request.url;
    return namesOf(siteOf(request), this.first).map((name) => `${protocol}//${name}${pathname.replaceAll("%", "%25")}`);
  }
}

function sharedJar({ shared }: StepValues): CookieJar | undefined {
  return shared && jars.get(shared);
}
