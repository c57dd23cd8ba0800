import { type ComposeService } from "../isolation/model.js";
/** A service's health check as a `run` command, when it can be written down without the value of any variable. */
export declare function healthCommand(service: ComposeService, written: ComposeService | undefined): string | undefined;
/** The address that a plain curl or wget health check asks, when it is one that is made to answer 2xx. */
export declare function healthRequest(command: string): {
    port: number;
    path: string;
} | undefined;
