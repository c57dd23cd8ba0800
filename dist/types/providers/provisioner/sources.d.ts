import type { RunContext } from "../../context.js";
import type { Layout } from "../layout.js";
import type { Sources } from "../provider.js";
/** Undefined when the provisioner left no Compose project whose files can be read. */
export declare function provisionedSources(context: RunContext, { project, services }: Layout): Promise<Sources | undefined>;
export declare function provisionedSettings(context: RunContext, { project }: Layout): Promise<Sources["settings"]>;
