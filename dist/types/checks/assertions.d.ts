import type { Assertion } from "../manifest/schema/assertions.js";
import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
/** The assertions that are an isolation check under another name. */
export declare const CHECK_ALIASES: {
    readonly fully_projected_ports: "fullyProjectedPorts";
    readonly live_stack_unmodified: "liveStackUnmodified";
    readonly live_data_test_artifacts_zero: "liveDataTestArtifactsZero";
    readonly no_secret_residue: "noSecretResidue";
};
type Alias = Extract<Assertion, {
    type: keyof typeof CHECK_ALIASES;
}>;
export declare function isAlias(assertion: Assertion): assertion is Alias;
export declare function checkAssertion(assertion: Exclude<Assertion, Alias>, check: CheckContext): Promise<Finding> | Finding;
export {};
