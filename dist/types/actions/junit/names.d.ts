import type { TestResult } from "../../result/schema.js";
import type { Sources } from "./place.js";
import type { Case } from "./report.js";
export type Identity = Pick<TestResult, "name" | "plainName" | "formerName" | "file" | "suite" | "project">;
/** `CLASS > NAME`, which namesakes share. */
export declare function plainNameOf({ suites, attributes }: Case, sources: Sources): string;
/**
 * A name of its own for each case, in the order given. Namesakes gain what tells them apart, as in `cart [webkit]`,
 * so that one more of them renames no other. Those that nothing tells apart are numbered.
 */
export declare function identify(cases: Case[], sources: Sources): Identity[];
