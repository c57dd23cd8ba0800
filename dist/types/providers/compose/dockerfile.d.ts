import { type ComposeBuild } from "../../isolation/model.js";
/** Something that a build takes from its context. */
export interface Input {
    /** A glob from the context; `.` for all of it. */
    source: string;
    /** Where it lies in the image, when no later step can have made anything of it. */
    restsAt?: string;
}
export declare function dockerfilePath({ context, dockerfile }: ComposeBuild): string;
export declare function dockerfileText(build: ComposeBuild): string;
/** The images that its stages start from. */
export declare function baseImages(build: ComposeBuild): string[];
/** In doubt, more than it takes. */
export declare function inputsOf(build: ComposeBuild): Input[];
/** The lines of its `.dockerignore`. */
export declare function ignoredBy(build: ComposeBuild): string[];
