import { type ComposeBuild } from "../../isolation/model.js";
export interface Instruction {
    keyword: string;
    /** Such as `--from=builder`. */
    flags: string[];
    words: string[];
    /** As it is written, with its continued lines and here-documents. */
    text: string;
}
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
export declare function instructionsOf(build: ComposeBuild): Instruction[];
/** The globs that an instruction takes from the build's context. In doubt, all of it. */
export declare function sourcesOf({ keyword, flags, words }: Instruction): string[];
export declare function relativeGlob(glob: string): string;
