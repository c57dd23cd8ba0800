import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { runManifest } = await import(pathToFileURL(join(process.argv[2], "library.js")).href);
const result = await runManifest();
if (result.verdict !== "pass") throw new Error(JSON.stringify(result.phases, undefined, 2));
