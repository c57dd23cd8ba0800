/** An archive is searched in memory. */
export const MOST_UNPACKED_MIB = 256;
export const FORMAT_BYTES = 262;

const MAGIC = {
  zip: /^504b0304/,
  gzip: /^1f8b08/,
  tar: /^.{514}7573746172/,
  bzip2: /^425a683.314159/,
  xz: /^fd377a585a00/,
  zstd: /^28b52ffd/,
  "7z": /^377abcaf271c/,
  rar: /^526172211a07/,
};

/** By a file's first bytes. */
export function archiveFormat(bytes: Buffer): keyof typeof MAGIC | undefined {
  const head = bytes.toString("hex", 0, FORMAT_BYTES);
  return (Object.keys(MAGIC) as (keyof typeof MAGIC)[]).find((format) => MAGIC[format].test(head));
}
