import type { ComposeBuild } from "../../../isolation/model.js";
import { type Instruction } from "../dockerfile.js";
/** Each question is answered with why pull requests must not see the thing, or with undefined. */
export interface Privacy {
    argument(name: string): string | undefined;
    /** A glob from the build's context. */
    source(glob: string): string | undefined;
    /** An image, or a named context. */
    image(reference: string): Promise<string | undefined>;
}
export interface PublicPart {
    /** What is left of the Dockerfile. */
    instructions: Instruction[];
    /** The names of its stages that are worth keeping. */
    stages: string[];
    /** Where a stage was cut, and why. */
    leftOut: {
        instruction: Instruction;
        why: string;
    }[];
}
/**
 * Cuts each stage that the target needs at the first instruction that takes something private, and then back to its last
 * RUN, unless `withCopies`: what only copies is quick to do again, and changes with every commit.
 */
export declare function publicPart(instructions: Instruction[], { target, args, withCopies }: Pick<ComposeBuild, "target" | "args"> & {
    withCopies?: boolean;
}, privacy: Privacy): Promise<PublicPart>;
export declare function declaredBy({ keyword, words }: Instruction): string[];
