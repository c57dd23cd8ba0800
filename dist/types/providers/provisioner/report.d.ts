import type { Layout } from "../layout.js";
export declare const AT_PROVISIONER: string[];
/** What a provisioner says of its stack. It fills placeholders and says where to look, and proves nothing. */
export type Report = Pick<Layout, "reported" | "ports">;
/** Reads the last JSON object on stdout that has one of our keys. Other output may stand around it. */
export declare function readReport(stdout: string): Report;
