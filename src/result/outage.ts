/** A registry's or Docker's words for a missing or wrong login. */
export const NO_LOGIN =
  /pull access denied|no basic auth credentials|unauthorized: |failed to authorize|error getting credentials|\/v2\/.*(401 Unauthorized|403 Forbidden)/i;

const OUTAGES = [
  NO_LOGIN,
  /too ?many ?requests|50[234] (Bad Gateway|Service Unavailable|Gateway Time-?out)|HTTP error (429|50[234])|\bE(429|50[234])\b/i,
  /Temporary failure (in name resolution|resolving)|Could not resolve (host|proxy)|no such host|EAI_AGAIN|ENOTFOUND|bad address '\S+\./,
  /Network is unreachable|ENETUNREACH|ETIMEDOUT|ECONNRESET|i\/o timeout|TLS handshake timeout|(Connection|Read) timed out/i,
  /failed to do request|\/v2\/": dial |error reading from server: EOF|Cannot connect to the Docker daemon|no space left on device/,
];

/**
 * Whether a failed command's output says that a registry, the network or the engine let it down. For commands that
 * fetch things, where nothing can be probed: only the tool knows what it asked for.
 */
export function tellsOfOutage(output: string): boolean {
  return OUTAGES.some((pattern) => pattern.test(output));
}
