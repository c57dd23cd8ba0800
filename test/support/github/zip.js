import { buffer } from "node:stream/consumers";
import { crc32, deflateRawSync } from "node:zlib";
import yauzl from "yauzl";

/** An archive of one file. `declaredSize` lets it lie about that file's size. */
export function zipOf(name, content, declaredSize = Buffer.byteLength(content)) {
  const [path, data] = [Buffer.from(name), deflateRawSync(content, { level: 1 })];
  const shared = fields([2, 20], [2, 0], [2, 8], [4, 0], [4, crc32(content)], [4, data.length], [4, declaredSize]);
  const described = Buffer.concat([shared, fields([2, path.length], [2, 0])]);
  const local = Buffer.concat([fields([4, 0x04034b50]), described, path, data]);
  const central = Buffer.concat([fields([4, 0x02014b50], [2, 20]), described, Buffer.alloc(14), path]);
  const end = fields([4, 0x06054b50], [4, 0], [2, 1], [2, 1], [4, central.length], [4, local.length], [2, 0]);
  return Buffer.concat([local, central, end]);
}

/** An archive's files as text, by name. */
export async function unzip(archive) {
  const zip = await yauzl.fromBufferPromise(archive);
  const files = {};
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = `${await buffer(await zip.openReadStreamPromise(entry))}`;
  return files;
}

function fields(...sized) {
  return Buffer.concat(
    sized.map(([size, value]) => {
      const field = Buffer.alloc(size);
      field.writeUIntLE(value, 0, size);
      return field;
    }),
  );
}
