import type { CheckContext } from "../../../checks/context.js";
import type { Finding } from "../../../result/schema.js";
export declare function containersRunning(expected: number, check: CheckContext): Promise<Finding>;
export declare function containersRemaining(expected: number, check: CheckContext): Promise<Finding>;
export declare function namespaceMatches(pattern: string, { context }: CheckContext): Promise<Finding>;
/** The API server keeps the run to its namespace, but not an operator that acts on one of the run's objects. */
export declare function namespaceDistinct(check: CheckContext): Promise<Finding>;
export declare function portsProjected(check: CheckContext): Promise<Finding>;
export declare function portsDisjoint(check: CheckContext): Promise<Finding>;
