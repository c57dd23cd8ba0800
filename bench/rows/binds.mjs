import { execFileSync } from "node:child_process";
import { closeSync, fsyncSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { judge, race } from "../race.mjs";
import { manifest, repo, testenv, times } from "../workspace.mjs";

const web = { image: "testbox:1", command: "httpd -f -p 8080 -h /www", ports: ["8080"], volumes: [".:/app"] };

/** A whole run on a repo that binds itself, and that `fill` has made large. */
function runWith(fill, last) {
  const actions = [{ name: "write", invoke: { service: "web", run: `test -f /app/${last} && echo >/app/new` } }];
  const dir = repo({
    "compose.yaml": { services: { web } },
    ".gitignore": "node_modules\n",
    ...manifest(actions, { phases: { launch: { compose: "compose.yaml" } } }),
  });
  fill(dir);
  return () => testenv(dir, "run");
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

export async function binds(rounds) {
  const { "a few files": small, ...large } = await race("A writable bind", rounds, {
    "a few files": runWith(() => {}, "compose.yaml"),
    "100,000 files in node_modules": runWith(
      (dir) => fillWithFiles(join(dir, "node_modules")),
      "node_modules/p999/d9/f9.js",
    ),
    "100,000 tracked files": runWith((dir) => {
      fillWithFiles(join(dir, "src"));
      commitAll(dir);
    }, "src/p999/d9/f9.js"),
    "one file of 1.5 GB": runWith((dir) => {
      const file = openSync(join(dir, "model.bin"), "w");
      for (const block of Array(150).fill(Buffer.alloc(1e7, 1))) writeSync(file, block);
      fsyncSync(file);
      closeSync(file);
    }, "model.bin"),
  });
  return judge(
    ...Object.entries(large).map(([what, ms]) => ({
      what: `added by ${what}`,
      value: ms - small,
      unit: " ms",
      atMost: 500,
    })),
  );
}
