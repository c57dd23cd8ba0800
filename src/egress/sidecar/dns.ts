import type { DirectRoutes } from "./direct.js";
import type { Policy } from "./policy.js";
import { parseAuthority } from "./rules.js";

const HEADER_BYTES = 12;
const TYPE = { A: 1, PTR: 12, AAAA: 28 };
const NO_SUCH_NAME = 3;

interface Question {
  name: string;
  type: number;
  /** The query, up to the end of its first question. */
  bytes: Buffer;
}

/**
 * Answers what the engine's resolver does not know. No query is ever sent on, so DNS is no way out:
 * an allowed name is the sidecar's own address, and any other does not exist.
 */
export async function answerQuery(
  query: Buffer,
  from: string,
  { policy, direct, byRoster }: { policy: Policy; direct: DirectRoutes; byRoster?: boolean },
): Promise<Buffer | undefined> {
  const question = readQuestion(query);
  const network = policy.stack.networkOf(from);
  if (!question || !network) return undefined;
  const host = parseAuthority(question.name)?.host;
  if (byRoster && host !== undefined && policy.stack.knows(host)) {
    const address = await policy.stack.peer(await policy.stack.identify(from), host)?.catch(() => undefined);
    if (address) return reply(question, 0, question.type === TYPE.A ? address : undefined);
  }
  // A service that has not started yet is no destination, and neither is the reverse look-up of an address.
  if (host === undefined || host === "localhost" || policy.stack.knows(host) || question.type === TYPE.PTR) {
    return reply(question, NO_SUCH_NAME);
  }
  if (policy.lists(host)) {
    direct.remember(from, host);
    return reply(question, 0, question.type === TYPE.A ? network.address : undefined);
  }
  // Resolvers ask for both families at once: one report is enough.
  if (question.type !== TYPE.AAAA)
    policy.deny(await policy.stack.identify(from), { host }, "it is not in egress.allow");
  return reply(question, NO_SUCH_NAME);
}

function readQuestion(query: Buffer): Question | undefined {
  const labels: string[] = [];
  let at = HEADER_BYTES;
  for (let length = query[at]; length !== 0; length = query[at]) {
    if (length === undefined || length > 63) return undefined;
    labels.push(query.toString("latin1", at + 1, at + 1 + length));
    at += 1 + length;
  }
  const end = at + 5;
  if (query.length < end) return undefined;
  return { name: labels.join("."), type: query.readUInt16BE(at + 1), bytes: query.subarray(0, end) };
}

function reply({ bytes }: Question, code: number, address?: string): Buffer {
  const head = Buffer.from(bytes).fill(0, 2, HEADER_BYTES);
  // An authoritative response from a server that offers recursion, to one question.
  head.writeUInt16BE(0x8580 | code, 2);
  head.writeUInt16BE(1, 4);
  if (address === undefined) return head;
  head.writeUInt16BE(1, 6);
  // The question's name, type A, class IN, no caching, four bytes.
  const record = [0xc0, HEADER_BYTES, 0, TYPE.A, 0, 1, 0, 0, 0, 0, 0, 4, ...address.split(".").map(Number)];
  return Buffer.concat([head, Buffer.from(record)]);
}
