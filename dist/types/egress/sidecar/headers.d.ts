import type { IncomingMessage } from "node:http";
export type Header = [name: string, value: string];
/** A message's headers as they were written, less those named. */
export declare function headersOf({ rawHeaders }: IncomingMessage, dropped: string[]): Header[];
/** The headers that are meant for the far end, not for this connection. */
export declare function endToEnd(message: IncomingMessage): Header[];
export declare function without(headers: Header[], dropped: string[]): Header[];
