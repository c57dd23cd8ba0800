import type { Deadline } from "../../deadline.js";
import type { Output } from "../../output/output.js";
import type { HttpClient, HttpRequest } from "./client.js";
import type { Headers } from "./reply.js";
export interface Head {
    status: number;
    headers: Headers;
}
/** Makes one hop and reads its body to the end, decompressed. */
export declare function receive(http: HttpClient, request: HttpRequest, into: Output, deadline: Deadline): Promise<Head>;
