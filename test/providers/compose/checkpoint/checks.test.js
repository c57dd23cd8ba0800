import { buffer as whole } from "node:stream/consumers";
import { execa } from "execa";
import fc from "fast-check";
import tar from "tar-stream";
import { expect, onTestFinished, test } from "vitest";
import { ArchiveScan } from "../../../../src/providers/compose/checkpoint/archive-scan.js";
import { listCheckpoints } from "../../../../src/providers/compose/checkpoint/store.js";
import { TarHeaders } from "../../../../src/providers/compose/checkpoint/tar-headers.js";
import { docker } from "../../../support/docker.js";
import { box, SERVE, SLOW_CHECK, stackRepo } from "../../../support/stack.js";
import { HEALTHY, launch, troubles, withStore } from "./stack.js";

const LONG = "é".repeat(90);
const FILL = `mkdir -p /top/${LONG}/${LONG}/node@abc; cd /top/${LONG}; echo 15 >PG_VERSION; echo text >file@def
  ln -s ${LONG}/${LONG}/nothing ${LONG}/link; ln -s 日本 unicode; touch "$(printf 'latin\\351')"
  mkdir "$(printf '${LONG}\\n12 size=999\\nx')"; chown 3000000:71 /top; chmod 2750 /top`;

const bytesOf = async (...args) =>
  Buffer.from((await execa("docker", args, { encoding: "buffer", stripFinalNewline: false })).stdout);
const byTarOf = (image) => (script) => bytesOf("run", "--rm", image, "sh", "-ec", `${script}; tar -cf - -C / top`);

async function byEngine(script) {
  const id = await docker("create", "testbox:1", "sh", "-ec", script);
  onTestFinished(() => docker("rm", id));
  await docker("start", "-a", id);
  return bytesOf("cp", `${id}:/top`, "-");
}

/** As `checksumOf` hands it over: each chunk overwrites the last. */
function scanned(archive) {
  const [scan, buffer] = [new ArchiveScan(["abc", "def"]), Buffer.alloc(1024)];
  for (let at = 0; at < archive.length; at += buffer.length)
    scan.write(buffer.subarray(0, archive.copy(buffer, 0, at)));
  return { ...scan.facts(), found: [...scan.found] };
}

test.each([
  ["the engine", byEngine],
  ["GNU's tar", byTarOf("realbox:1")],
  ["BusyBox's tar", byTarOf("testbox:1")],
])("an archive by %s tells its top, its first name and its folders' names, however long", async (_, archiveOf) => {
  const archive = await archiveOf(FILL);
  expect(scanned(archive)).toEqual({ first: LONG, overlay: { uid: 3000000, gid: 71, mode: 0o2750 }, found: ["abc"] });
  expect(() => scanned(archive.subarray(1))).toThrow("damaged");
});

test.each([
  ["a hard link", "ln file@def other"],
  ["a pipe", "mkfifo pipe"],
  ["a file of over 64 MiB", "truncate -s 67108865 large"],
  ["no PostgreSQL", "rm PG_VERSION"],
])("a volume with %s suits no overlay", async (_, change) => {
  expect(scanned(await byTarOf("testbox:1")(`${FILL}; ${change}`)).overlay).toBeUndefined();
});

test("the headers are those that were packed, wherever the chunks end", async () => {
  const part = fc.string({
    unit: fc.constantFrom("a", "é", "日", " ", "=", "\n", "7"),
    minLength: 1,
    maxLength: 120,
    size: "max",
  });
  const entry = fc.record({
    name: fc.array(part, { minLength: 1, maxLength: 6 }).map((parts) => parts.join("/")),
    size: fc.constantFrom(0, 1, 511, 512, 513, 3000),
    uid: fc.nat(0o777777),
    gid: fc.nat(0o777777),
    mode: fc.integer({ min: 1, max: 0o7777 }),
  });
  const property = fc.asyncProperty(fc.array(entry), fc.integer({ min: 1, max: 9 }), async (entries, blocks) => {
    const pack = tar.pack();
    for (const header of entries) pack.entry({ ...header }, Buffer.alloc(header.size, "ustar"));
    pack.finalize();
    const [archive, headers, found] = [await whole(pack), new TarHeaders(), []];
    for (let at = 0; at < archive.length; at += blocks * 512)
      found.push(...headers.in(archive.subarray(at, at + blocks * 512)));
    expect(found).toEqual(entries.map((header) => ({ ...header, type: "file" })));
  });
  await fc.assert(property, { seed: 15 });
});

/** The engine's resolver knows the container by a name that holds the slot. */
const OWN_NAME = "nslookup $(hostname -i) | grep name";

test.each([
  ["its host name", "mkdir -p /db/node@$(hostname)", "db names its data after a host name that differs in each run"],
  ["the slot", `${OWN_NAME} >/db/peers`, "seed leaves the run's slot in the data"],
])("data that holds %s is not saved", async (_, write, reason) => {
  const services = {
    db: box(`touch /db/PG_VERSION; ${write}; ${SERVE}`, { volumes: ["db:/db"], init: true, healthcheck: SLOW_CHECK }),
    seed: box("true", { depends_on: { db: HEALTHY } }),
  };
  const { run, store } = withStore();
  const phases = { launch: launch(), await_ready: { jobs: ["seed"] } };
  const first = await run(stackRepo({ services, volumes: { db: {} } }, { phases }));
  expect(troubles(first)).toEqual([]);
  expect(first.result.checkpoint).toMatchObject({ status: "unused", reason: expect.stringContaining(reason) });
  expect(listCheckpoints(store)).toEqual([]);
});
