import type { Manifest } from "./schema/manifest.js";

export interface DeclaredSecret {
  name: string;
  /** Under this profile. It is redacted under all. */
  required: boolean;
}

export function declaredSecrets(manifest: Manifest, profile: string): DeclaredSecret[] {
  return (manifest.requires?.secrets ?? []).map((secret) =>
    typeof secret === "string"
      ? { name: secret, required: true }
      : { name: secret.name, required: secret.profiles?.includes(profile) ?? true },
  );
}
