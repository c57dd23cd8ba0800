import { execFileSync } from "node:child_process";
import { closeSync, fsyncSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { judge, race } from "../race.mjs";
import { manifest, repo, testenv, times } from "../workspace.mjs";

const web = { image: "testbox:1", command: "httpd -f -p 8080 -h /www", ports: ["8080"] };

function stack(compose, run) {
  return manifest([{ name: "write", invoke: { service: "web", run } }], { phases: { launch: { compose } } });
}

/** What it adds to a whole run that a repo, which `fill` has made large, binds itself. */
async function addedBy(what, rounds, last, fill) {
  const dir = repo({
    "bound.yaml": { services: { web: { ...web, volumes: [".:/app"] } } },
    "unbound.yaml": { services: { web } },
    ".gitignore": "node_modules\n",
    ...stack("bound.yaml", `test -f /app/${last} && echo >/app/new`),
    ".testenv/unbound.yaml": stack("unbound.yaml", "echo >/tmp/new")[".testenv/manifest.yaml"],
  });
  fill(dir);
  const ms = await race(`A writable bind of ${what}`, rounds, {
    with: () => testenv(dir, "run"),
    without: () => testenv(dir, "run", ".testenv/unbound.yaml"),
  });
  return judge({ what: "added by the bind", value: ms.with - ms.without, unit: " ms", atMost: 500 });
}

/** 100,000 files, ten to a folder. */
function fillWithFiles(top) {
  for (const folder of times(10_000, (index) => join(top, `p${Math.floor(index / 10)}`, `d${index % 10}`))) {
    mkdirSync(folder, { recursive: true });
    for (let file = 0; file < 10; file++) writeFileSync(join(folder, `f${file}.js`), "export {};\n");
  }
}

function commitAll(dir) {
  execFileSync("git", ["add", "-A"], { cwd: dir });
  execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=", "commit", "-qm", "files"], { cwd: dir });
}

function writeLargeFile(path) {
  const file = openSync(path, "w");
  for (const block of Array(150).fill(Buffer.alloc(1e7, 1))) writeSync(file, block);
  fsyncSync(file);
  closeSync(file);
}

export async function binds(rounds) {
  const met = [
    await addedBy("100,000 files in node_modules", rounds, "node_modules/p999/d9/f9.js", (dir) =>
      fillWithFiles(join(dir, "node_modules")),
    ),
    await addedBy("100,000 tracked files", rounds, "src/p999/d9/f9.js", (dir) => {
      fillWithFiles(join(dir, "src"));
      commitAll(dir);
    }),
    await addedBy("one file of 1.5 GB", rounds, "model.bin", (dir) => writeLargeFile(join(dir, "model.bin"))),
  ];
  return met.every(Boolean);
}
