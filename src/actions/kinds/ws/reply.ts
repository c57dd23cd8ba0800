import type { Expecting, Unmet } from "../../expect/unmet.js";
import type { Output } from "../../output/output.js";
import { type Head, HttpReply, type Read } from "../http/reply.js";

/** How far a conversation got. */
export interface Talk {
  /** The text of an `$await` that no message has met. */
  awaited?: string;
  /** There when the server closed before `expect` held. */
  closed?: { code: number; reason: string };
}

/** Normal closure, going away, and no code given. */
const GOOD_CODES = [1000, 1001, 1005];

export class WsReply extends HttpReply {
  constructor(
    head: Head,
    body: Output,
    durationMs: number,
    read?: Read,
    private readonly talk: Talk = {},
  ) {
    super(head, body, durationMs, read);
  }

  override unmet(expecting: Expecting): Unmet[] {
    const { expect, show } = expecting;
    const { awaited, closed } = this.talk;
    const unmet = super.unmet({ ...expecting, expect: { status: 101, ...expect } });
    if (expect.close === undefined ? closed && !GOOD_CODES.includes(closed.code) : closed?.code !== expect.close) {
      const expected = expect.close === undefined ? "no close with an error" : `close code ${expect.close}`;
      const actual = closed ? `close code ${closed.code}${closed.reason && ` ${show(closed.reason)}`}` : "no close";
      unmet.push({ key: "close", expected, actual });
    }
    if (awaited !== undefined)
      unmet.push({ key: "$await", expected: `a message with ${show(awaited)}`, actual: "none" });
    return unmet;
  }

  override signature(): unknown {
    return [this.status, this.talk.closed?.code];
  }
}
