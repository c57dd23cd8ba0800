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
export abstract class BaseDraft {
  readonly changes: Change[] = [];
  readonly refusals: Refusal[] = [];
  /** The entries of `share` that allowed something. */
  readonly shared = new Set<string>();

  /** `provider` is the key of `launch` under which `share` stands. */
  constructor(
    private readonly provider: string,
    private readonly share: readonly string[],
  ) {}

  change(rule: string, service: string | undefined, message: string): void {
    this.changes.push({ rule, service, message });
  }

  warn(rule: string, service: string | undefined, message: string): void {
    this.changes.push({ rule, service, message, warning: true });
  }

  /** Whether `share` lists the entry, for this service or for all. */
  shares(service: string, entry: string): boolean {
    const listed = [`${service}:${entry}`, entry].filter((line) => this.share.includes(line));
    for (const line of listed) this.shared.add(line);
    return listed.length > 0;
  }

  /** Refuses what cannot be made private, unless `share` allows it. */
  refuse({ rule, service, entry, message, instead }: Hazard): void {
    const sentence = `${this.subject(service)} ${message}`;
    if (this.shares(service, entry)) {
      this.change("share", service, `${sentence} (allowed by share)`);
      return;
    }
    const share = `${service}:${entry}`;
    const line = `\`share: [${JSON.stringify(share)}]\` under launch.${this.provider}`;
    const help = `${instead ? `${instead}; or, ` : ""}to allow it all the same, add ${line}`;
    this.refusals.push({ rule, service, message: sentence, help, share, at: ["phases", "launch", this.provider] });
  }

  /** For when every rule has run. */
  warnOfIdleShares(): void {
    for (const entry of this.share) {
      if (this.shared.has(entry) || entry.startsWith("host-port:")) continue;
      this.warn("share", undefined, `share lists "${entry}", which allows nothing in this stack`);
    }
  }

  protected abstract subject(service: string): string;
}
