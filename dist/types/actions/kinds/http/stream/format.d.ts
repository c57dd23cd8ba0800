import type { Operation } from "../graphql.js";
/** How a stream is divided into messages. `text` is not, and `parts` are the JSON lines of a multipart body. */
export type Format = "events" | "lines" | "parts" | "text";
/** How long a body gets to end by itself, when nothing else says that enough of it has come. */
export declare const GRACE_MS = 1000;
/** The format that a content type announces. */
export declare function formatOf(contentType: string, operation: Operation | undefined): Format | undefined;
