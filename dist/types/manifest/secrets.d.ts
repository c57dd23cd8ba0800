import type { Manifest } from "./schema/manifest.js";
export interface DeclaredSecret {
    name: string;
    /** Under this profile. It is redacted under all. */
    required: boolean;
}
export declare function declaredSecrets(manifest: Manifest, profile: string): DeclaredSecret[];
