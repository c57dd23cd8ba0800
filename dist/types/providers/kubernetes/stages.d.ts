import { type Stage } from "./objects.js";
import { type Draft } from "./rules/rule.js";
/** The steps of `helm install`: CRDs, pre-install hooks one by one, the stack, and at once the post-install hooks. */
export declare function stagesOf(draft: Draft): Stage[];
