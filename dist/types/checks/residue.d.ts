import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
export declare function noSecretResidue(look: Look): Promise<Finding>;
