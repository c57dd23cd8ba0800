import type { Stack } from "../../providers/provider.js";
import type { Session } from "../session.js";
import { type Snapshot, type Update } from "./snapshot.js";
/**
 * Does an update in place, and resolves to the services that it started over. `ready` follows. The images of `build`
 * are built too, in case they come out different. Throws `StaleStackError` when it takes a relaunch.
 */
export declare function applyUpdate(session: Session, stack: Stack, snapshot: Snapshot, due: Update, build: string[]): Promise<string[]>;
/** Resolves to what that leaves to do. */
export declare function syncFiles({ context }: Session, stack: Stack, update: Update): Promise<Update>;
export declare function restartServices(stack: Stack, services: string[]): Promise<void>;
