import type { Assertion } from "../manifest/schema/assertions.js";
import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
/** The assertions that are an isolation check under another name. */
export declare const TWINS: {
    readonly fully_projected_ports: "fullyProjectedPorts";
    readonly live_stack_unmodified: "liveStackUnmodified";
    readonly live_data_test_artifacts_zero: "liveDataTestArtifactsZero";
    readonly no_secret_residue: "noSecretResidue";
};
type Twin = Extract<Assertion, {
    type: keyof typeof TWINS;
}>;
export declare function isTwin(assertion: Assertion): assertion is Twin;
export declare function checkAssertion(assertion: Exclude<Assertion, Twin>, look: Look): Promise<Finding> | Finding;
export {};
