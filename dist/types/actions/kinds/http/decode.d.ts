import { Duplex } from "node:stream";
/** Made from the first bytes of a body, so that an empty one, as after HEAD, needs none. */
export type Decoder = (first: Buffer) => Duplex | Promise<Duplex>;
/** What turns a body into plain UTF-8, in order. Most need nothing. */
export declare function decodersFor(contentEncoding: string, contentType: string): Decoder[];
export declare function decode(source: AsyncIterable<Buffer>, decoder: Decoder): AsyncIterable<Buffer>;
