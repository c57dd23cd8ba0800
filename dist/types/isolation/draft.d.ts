import type { Change, Refusal } from "./outcome.js";
export interface Hazard {
    rule: string;
    /** What has the hazard, as `share` names it. */
    service: string;
    /** What `share` calls the hazard, after that name. */
    entry: string;
    /** Follows the subject, such as `service "web"`. */
    message: string;
    /** A way out that shares nothing. */
    instead?: string;
}
/** What a provider's rules have changed and refused so far. */
export declare abstract class BaseDraft {
    private readonly provider;
    private readonly share;
    readonly changes: Change[];
    readonly refusals: Refusal[];
    /** The entries of `share` that allowed something. */
    readonly shared: Set<string>;
    /** `provider` is the key of `launch` under which `share` stands. */
    constructor(provider: string, share: readonly string[]);
    change(rule: string, service: string | undefined, message: string): void;
    warn(rule: string, service: string | undefined, message: string): void;
    /** Whether `share` lists the entry, for this service or for all. */
    shares(service: string, entry: string): boolean;
    /** Refuses what cannot be made private, unless `share` allows it. */
    refuse({ rule, service, entry, message, instead }: Hazard): void;
    /** For when every rule has run. */
    warnOfIdleShares(): void;
    protected abstract subject(service: string): string;
}
