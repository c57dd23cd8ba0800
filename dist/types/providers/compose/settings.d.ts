import type { RunContext } from "../../context.js";
import type { Layout } from "../layout.js";
/** As `Provider.settings`. A service differs too when the manifest has come to address a port that it does not publish. */
export declare function currentSettings(context: RunContext, { services }: Layout): Promise<Record<string, string>>;
