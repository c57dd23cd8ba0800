import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { execa } from "execa";
import { expect, test } from "vitest";
import {
  borrow,
  checksumOf,
  commit,
  discard,
  emptyStore,
  findCheckpoint,
  listCheckpoints,
  sweepTemp,
  verify,
} from "../../../../src/providers/compose/checkpoint/store.js";
import { folder, root, write } from "../../../support/repo.js";

const keyOf = (number) => String(number).padStart(32, "0");

async function save(store, number, { text = "data", repo = "one", bytes } = {}) {
  const files = join(folder({ "files/a.tar": text }), "files");
  const sum = await checksumOf(join(files, "a.tar"));
  await commit(store, files, { key: keyOf(number), repo, files: { "a.tar": { ...sum, bytes: bytes ?? sum.bytes } } });
}

test("of runs that save the same checkpoint at once, one's is kept whole", async () => {
  const store = folder();
  await Promise.all(Array.from({ length: 8 }, (_, run) => save(store, 1, { text: `run ${run}` })));
  await verify(findCheckpoint(store, keyOf(1)), join(store, keyOf(1), "a.tar"));
  expect(readdirSync(join(store, ".tmp"))).toEqual([]);
});

test("a run keeps what it has borrowed through an eviction, and takes no checkpoint that is changed or half gone", async () => {
  const [store, borrowed] = [folder(), folder()];
  await Promise.all([save(store, 1), save(store, 2)]);
  const [first, second] = [1, 2].map((number) => findCheckpoint(store, keyOf(number)));
  expect(await borrow(first, borrowed)).toBe(true);
  await discard(store, first.key);
  expect(readFileSync(join(borrowed, "a.tar"), "utf8")).toBe("data");
  expect(await borrow(first, folder())).toBe(false);
  write(second.path, { "a.tar": "dada" });
  await expect(verify(second, join(second.path, "a.tar"))).rejects.toThrow("damaged");
});

test("the store keeps the last used: five of a repo, 5 GiB in all, and none that was unused for two weeks", async () => {
  const store = folder({ "notes.txt": "the user's" });
  const usedDaysAgo = (number, days) => utimesSync(join(store, keyOf(number)), 0, Date.now() / 1000 - days * 86_400);
  const kept = () => listCheckpoints(store).map(({ key }) => Number(key));
  for (const number of [1, 2, 3, 4, 5, 6]) {
    await save(store, number);
    usedDaysAgo(number, 10 - number);
  }
  expect(kept()).toEqual([6, 5, 4, 3, 2]);
  usedDaysAgo(2, 15);
  await save(store, 7, { repo: "two", bytes: 3 * 2 ** 30 });
  usedDaysAgo(7, 1);
  await save(store, 8, { repo: "three", bytes: 3 * 2 ** 30 });
  expect(kept()).toEqual([8, 6, 5, 4, 3]);
  await expect(save(store, 9, { bytes: 6 * 2 ** 30 })).rejects.toThrow("larger than the store");
  await emptyStore(store);
  expect(readdirSync(store).sort()).toEqual([".tmp", "notes.txt"]);
});

test("a save that is killed half way is no checkpoint, and what it left is swept", async () => {
  const [store, work] = [folder(), folder({ "files/a.tar": "data" })];
  // The last step of a save is a rename to the key. This process dies just before it.
  const contents = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { commit } from "./src/providers/compose/checkpoint/store.ts";
    const { rename } = fs.promises;
    fs.promises.rename = (from, to) => (to.endsWith("${keyOf(1)}") ? process.kill(process.pid, "SIGKILL") : rename(from, to));
    syncBuiltinESMExports();
    await commit(...process.argv.slice(2), { key: "${keyOf(1)}", files: {} });`;
  const outfile = join(work, "save.mjs");
  buildSync({ stdin: { contents, resolveDir: root }, bundle: true, platform: "node", format: "esm", outfile });
  const killed = await execa(process.execPath, [outfile, store, join(work, "files")], { reject: false });
  expect(killed.signal).toBe("SIGKILL");
  expect(listCheckpoints(store)).toEqual([]);
  const [left] = readdirSync(join(store, ".tmp"));
  expect(existsSync(join(store, ".tmp", left, "files/a.tar"))).toBe(true);
  await sweepTemp(store);
  expect(readdirSync(join(store, ".tmp"))).toEqual([]);
});
