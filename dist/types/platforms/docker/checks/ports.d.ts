import type { Finding } from "../../../result/schema.js";
import type { DockerCheckContext } from "./containers.js";
export declare function portsProjected(check: DockerCheckContext): Promise<Finding>;
export declare function portsDisjoint(check: DockerCheckContext): Promise<Finding>;
