import type { CookieJar } from "tough-cookie";

/** A cookie jar that costs nothing until a response sets a cookie. It reads the shared jar, and writes to a copy. */
export class Cookies {
  private jar: CookieJar | undefined;

  constructor(private readonly shared?: Cookies) {}

  header(url: URL): string | undefined {
    return (this.jar ?? this.shared?.jar)?.getCookieStringSync(url.href) || undefined;
  }

  async store(url: URL, setCookies: string[]): Promise<void> {
    const { CookieJar } = await import("tough-cookie");
    const jar = this.jar ?? this.shared?.jar?.cloneSync() ?? new CookieJar();
    this.jar = jar;
    for (const cookie of setCookies) jar.setCookieSync(cookie, url.href, { ignoreError: true });
  }
}
