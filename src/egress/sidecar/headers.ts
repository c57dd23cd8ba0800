import type { IncomingMessage } from "node:http";

export type Header = [name: string, value: string];

const HOP_BY_HOP = ["connection", "keep-alive", "proxy-authorization", "proxy-connection", "te", "trailer", "upgrade"];

/** A message's headers as they were written, less those named. */
export function headersOf({ rawHeaders }: IncomingMessage, dropped: string[]): Header[] {
  const all = rawHeaders.flatMap((name, index): Header[] => (index % 2 ? [] : [[name, rawHeaders[index + 1] ?? ""]]));
  return without(all, dropped);
}

/** The headers that are meant for the far end, not for this connection. */
export function endToEnd(message: IncomingMessage): Header[] {
  return headersOf(message, [...HOP_BY_HOP, "transfer-encoding"]);
}

export function without(headers: Header[], dropped: string[]): Header[] {
  return headers.filter(([name]) => !dropped.includes(name.toLowerCase()));
}
