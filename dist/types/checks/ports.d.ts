import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
export declare function portsProjected(look: Look): Promise<Finding>;
export declare function portsDisjoint(look: Look): Promise<Finding>;
