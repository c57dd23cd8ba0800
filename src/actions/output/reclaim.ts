import { runInNewContext } from "node:vm";

const EVERY_BYTES = 4 * 1024 * 1024;

let collect: ((options?: { type: "minor" }) => void) | undefined;

/**
 * V8 lets about 100 MB of dead buffers pile up before it frees them, which doubles this process while a gigabyte
 * streams past. Collecting the young generation is cheap.
 */
export class Reclaimer {
  private passed = 0;

  after(bytes: number): void {
    this.passed += bytes;
    if (this.passed < EVERY_BYTES) return;
    this.passed = 0;
    collector()({ type: "minor" });
  }

  /** For buffers that were held long enough to grow old. */
  all(): void {
    collector()();
  }
}

function collector(): NonNullable<typeof collect> {
  if (collect) return collect;
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--expose-gc");
  collect = runInNewContext("gc") as NonNullable<typeof collect>;
  setFlagsFromString("--no-expose-gc");
  return collect;
}
