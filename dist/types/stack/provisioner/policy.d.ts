import type { Claims } from "../../isolation/claims.js";
import type { Overlap } from "../../isolation/overlap.js";
import type { RunContext } from "../context.js";
export declare function wayOut({ rule }: Overlap): string;
/** A check that the manifest switches off accepts that kind of overlap. Acting on another's project never is. */
export declare function isAccepted({ loaded }: RunContext, { check }: Overlap): boolean;
export declare function withoutOwnPaths({ place }: RunContext, claims: Claims): Claims;
