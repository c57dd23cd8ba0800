import type { Container } from "../engine/container-types.js";
import type { Call, Passage } from "./call.js";
import type { Setting } from "./setting.js";
export declare function syncIn(setting: Setting, container: Container): Promise<void>;
/** What to do once something in the container has ended. */
export declare function syncOut(setting: Setting, container: Container | undefined): (() => Promise<void>) | undefined;
export declare function waitForContainer(_: Call, setting: Setting, name: string): Promise<Passage>;
/** This is how a client asks for an exec's exit code. */
export declare function inspectExec(call: Call, setting: Setting): Promise<Passage>;
/** And this is how an attached `docker compose up` learns of an end. */
export declare function followEvents(_: Call, setting: Setting): Promise<Passage>;
