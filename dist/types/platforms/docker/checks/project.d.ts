import type { Finding } from "../../../result/schema.js";
import type { DockerCheckContext } from "./containers.js";
export declare function projectDistinct(check: DockerCheckContext): Promise<Finding>;
export declare function projectNameMatches(written: string, check: DockerCheckContext): Promise<Finding>;
