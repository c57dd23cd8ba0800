import type { Deadline } from "../../deadline.js";
import type { Output } from "../../output/output.js";
import type { HttpClient } from "./client.js";
import type { Head } from "./reply.js";
import type { HttpRequest } from "./request.js";
/** A response whose head has come. */
export interface Incoming extends Head {
    /** As much as has come, decoded. */
    body: Output;
    ended: Promise<void>;
    /** Drops the connection, unless the body has ended. */
    stop(): void;
}
/** Makes one hop. */
export declare function receive(http: HttpClient, request: HttpRequest, body: Output, deadline: Deadline): Promise<Incoming>;
