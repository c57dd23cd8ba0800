import type { Session } from "../run/session.js";
import type { DeployedStack } from "./handle.js";
/** With `owned`, this process deployed the stack for itself, and disposing of the handle destroys it. */
export declare function handleOn(session: Session, { owned }: {
    owned: boolean;
}): Promise<DeployedStack>;
