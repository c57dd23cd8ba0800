import { type Finding } from "../findings.js";
interface Broken {
    tests: Finding[];
    phases: Finding[];
    /** The decision's own account of what failed apart from tests. */
    problems: string[];
}
export declare function brokenSection({ tests, phases, problems }: Broken, room: {
    detailed: number;
    rows: number;
}): string[];
export {};
