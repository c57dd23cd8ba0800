import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { execa } from "execa";
import { expect, test } from "vitest";
import yauzl from "yauzl";
import yazl from "yazl";
import { run } from "../support/cli.js";
import { box, stackRepo, warnings } from "../support/stack.js";

const SECRET = "In-an-archive-77x";

function zip(files) {
  const packed = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) packed.addBuffer(Buffer.from(content), name);
  packed.end();
  return buffer(packed.outputStream);
}

const firstIn = (path) =>
  new Promise((resolve) =>
    yauzl.open(path, (_, opened) =>
      opened.once("entry", (entry) => opened.openReadStream(entry, (_, stream) => resolve(buffer(stream)))),
    ),
  );

test("archives are redacted inside or said to be unsearched, and ! leaves files out, in a container too", async () => {
  const clean = await zip({ a: "nothing" });
  const files = {
    ".env": `DB_PASSWORD=${SECRET}\n`,
    "out/trace.zip": await zip({ "network.gz": gzipSync(`typed ${SECRET}`) }),
    "out/clean.zip": clean,
    "out/cut.gz": gzipSync("nothing").subarray(0, 14),
    "out/plain.xz": Buffer.concat([Buffer.from("fd377a585a00", "hex"), Buffer.from(SECRET)]),
    "out/deep/b.key": "",
    "out/private/c": "",
  };
  const report = `echo '<testsuite><testcase name="a"/></testsuite>' > r/a.xml; echo broken > r/b.xml`;
  const junit = ["r/*.xml", "!r/b.xml"];
  const actions = {
    host: {
      invoke: { run: `tar czf out/all.tgz .env; mkdir r; ${report}` },
      artifacts: ["!*.key", "out", "!./out/private/"],
      junit,
    },
    inside: {
      invoke: { run: `mkdir r; ${report}; touch r/c.key r/d.txt`, service: "web", cwd: "/tmp" },
      artifacts: ["r/*", "!/tmp/r/*.key", "!r/a.xml"],
      junit,
    },
  };
  const ran = await run(stackRepo({ services: { web: box("exec sleep 300") } }, { actions, files }));
  expect(ran.result.actions.map(({ status, tests }) => [status, tests.length])).toEqual([
    ["pass", 1],
    ["pass", 1],
  ]);
  const names = (action) => ran.action(action).artifacts.map((path) => path.split("/").at(-1));
  expect(names("host")).toEqual(["all.tgz", "clean.zip", "cut.gz", "trace.zip"]);
  expect(names("inside")).toEqual(["b.xml", "d.txt"]);
  const kept = (name) => join(ran.folder, "artifacts/host/out", name);
  expect(gunzipSync(await firstIn(kept("trace.zip"))).toString()).toBe("typed [redacted:DB_PASSWORD]");
  expect((await execa("tar", ["xzOf", kept("all.tgz")])).stdout).toBe("DB_PASSWORD=[redacted:DB_PASSWORD]");
  expect(readFileSync(kept("clean.zip"))).toEqual(clean);
  expect(warnings(ran)).toEqual([
    "the archive artifacts/host/out/cut.gz is kept, but was not searched for secrets: unexpected end of file",
    "artifacts/host/out/plain.xz was not kept: it holds a secret, and testenv does not read xz",
  ]);
});
