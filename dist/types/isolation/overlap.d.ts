import type { IsolationCheckName } from "../manifest/schema/assertions.js";
import type { Claims } from "./claims.js";
import type { ForeignResources } from "./foreign.js";
export type SeparationCheck = Exclude<IsolationCheckName<"setup">, "allRequiredSecretsPresent">;
export interface Overlap {
    check: SeparationCheck;
    rule: string;
    service?: string;
    /** Follows "would", as in `mount the volume "shop_pgdata"`. */
    deed: string;
    /** Why that matters, in whole sentences. */
    why: string;
}
/** Everything that the claims have in common with what others own. */
export declare function overlapsOf(claims: Claims, others: ForeignResources): Overlap[];
