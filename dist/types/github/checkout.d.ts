import type { GitHubApi } from "./api.js";
import { type Trigger } from "./trigger.js";
/** What is in the workspace, which need not be what the event names. */
export interface Checkout {
    commit: string | undefined;
    parents: string[];
}
export declare function readCheckout(cwd: string, trigger: Trigger): Promise<Checkout>;
/** These events hand secrets and a writing token to whatever runs. */
export declare function refuseUnsafeRun({ event, outsider, pull }: Trigger, { commit, parents }: Checkout): void;
/** Whether the run tests a branch of this repository as it stands, so that its result can be a baseline. */
export declare function testsBranch({ event, branch, sha }: Trigger, { commit }: Checkout): boolean;
/** The commit that the checkout was built on: what it is fair to compare with. */
export declare function findBase(trigger: Trigger, checkout: Checkout, api: GitHubApi): Promise<string | undefined>;
/** Lets git fetch the base commit after a checkout that kept no credentials. */
export declare function gitCredentials({ serverUrl }: Trigger, token: string | undefined): Record<string, string>;
