import type { Finding } from "../result/schema.js";
import type { Claims } from "./claims.js";
import type { ForeignResources } from "./foreign.js";
import type { Overlap, SeparationCheck } from "./overlap.js";
/** Setup's isolation checks, each saying what was compared with what. */
export declare function separationOf(claims: Claims, others: ForeignResources, overlaps: Overlap[]): Record<SeparationCheck, Finding>;
