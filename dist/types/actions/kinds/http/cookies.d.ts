import type { StepValues } from "../../values.js";
export declare function cookieHeader(owner: StepValues, url: URL): string | undefined;
export declare function storeCookies(owner: StepValues, url: URL, setCookies: string[]): Promise<void>;
