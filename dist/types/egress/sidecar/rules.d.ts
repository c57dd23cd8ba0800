/** An entry of `allow`, or of a credential's `hosts`. */
export interface HostRule {
    /** With `wildcard`, the domain under which every name matches. */
    host: string;
    wildcard: boolean;
    port?: number;
}
export interface Authority {
    host: string;
    port?: number;
}
/** Reads `HOST`, `HOST:PORT`, `*.DOMAIN` or `*.DOMAIN:PORT`. */
export declare function parseRule(text: string): HostRule | undefined;
export declare function parseRules(texts: string[]): HostRule[];
/** Without `port`, whether the rule admits the host on any port. */
export declare function matches(rule: HostRule, host: string, port?: number): boolean;
/** `HOST[:PORT]` in the one spelling that is both judged and dialled: lower case, ASCII, dotted decimal. */
export declare function parseAuthority(text: string): Authority | undefined;
export declare function formatAuthority({ host, port }: Authority): string;
