/** The settings that look like secrets though nobody declared them, such as a password from `.env`. */
export declare function likelySecrets(settings: unknown): [name: string, value: string][];
