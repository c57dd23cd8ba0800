/** A cookie jar that costs nothing until a response sets a cookie. It reads the shared jar, and writes to a copy. */
export declare class Cookies {
    private readonly shared?;
    private jar;
    constructor(shared?: Cookies | undefined);
    header(url: URL): string | undefined;
    store(url: URL, setCookies: string[]): Promise<void>;
}
