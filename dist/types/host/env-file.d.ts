import type { Setting } from "../secrets/likely.js";
export type Variables = Readonly<Record<string, string | undefined>>;
export interface EnvFile {
    /** As Compose reads them. */
    values: Record<string, string>;
    /** Those, and whatever else a shell, a dotenv library or an error message may make of each line. */
    readings: Setting[];
}
export declare function readText(path: string): string;
/** Node's `parseEnv` neither unescapes nor interpolates, so its values are not those that a container gets. */
export declare function parseEnvFile(text: string, env: Variables): EnvFile;
export declare function interpolated(text: string, lookUp: (name: string) => string | undefined): string;
