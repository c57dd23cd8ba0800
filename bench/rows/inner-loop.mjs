import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { judge, race } from "../race.mjs";
import { cli, docker, manifest, repo, testenv, times } from "../workspace.mjs";

const server = (text) => `process.on("SIGTERM", () => process.exit());
require("http").createServer((_, reply) => reply.end("v${text}")).listen(80);\n`;

/** From saving a bound source file to the verdict of `test --watch`, in a repo of 1,000 files. */
export async function saveToVerdict(rounds) {
  const web = { image: "realbox:1", command: "node /app/server.js", volumes: [".:/app"], ports: ["80"] };
  const actions = [{ name: "answers", invoke: { http: "web/" }, expect: { contains: "v" } }];
  const dir = repo({
    "compose.yaml": { services: { web } },
    "server.js": server(0),
    ...Object.fromEntries(times(1000, (index) => [`lib/${index % 50}/${index}.js`, `// ${index}\n`])),
    ...manifest(actions, { phases: { launch: { compose: true } } }),
  });
  const { project, ports } = JSON.parse(await testenv(dir, "up", "--json"));
  const ask = () => fetch(`http://127.0.0.1:${ports.web}/`).then((reply) => reply.text());
  const watch = spawn(process.execPath, [cli, "test", "--watch", "--json"], {
    cwd: dir,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const results = createInterface({ input: watch.stdout })[Symbol.asyncIterator]();
  const passes = async () => {
    const { value } = await results.next();
    if (JSON.parse(value).verdict !== "pass") throw new Error(`the watch did not pass: ${value}`);
  };
  let version = 0;
  try {
    await passes();
    const ms = await race("From a save to the verdict", rounds, {
      "test --watch": {
        before: () => sleep(300),
        async run() {
          writeFileSync(join(dir, "server.js"), server(++version));
          await passes();
          if ((await ask()) !== `v${version}`) throw new Error("the watch passed on old code");
        },
      },
      "docker restart, until it answers": {
        before: () => sleep(300),
        async run() {
          await docker("restart", `${project}-web-1`);
          while (!(await ask().catch(() => false))) await sleep(5);
        },
      },
    });
    const value = ms["test --watch"] - ms["docker restart, until it answers"];
    return judge({ what: "over the service's own restart", value, unit: " ms", atMost: 500 });
  } finally {
    watch.kill();
    await once(watch, "exit");
    await testenv(dir, "down");
  }
}
