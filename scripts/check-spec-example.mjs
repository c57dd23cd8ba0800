#!/usr/bin/env node
// Runs the specification's example manifest, byte for byte, beside a live copy of its stack; then plants a hit in
// the live data and sees it fail.   scripts/with-engine node scripts/check-spec-example.mjs MANIFEST-OR-ITS-REPO
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { commitAll, docker, inventory, requireEmptyEngine, testenv, withFolder, write } from "./checks/support.mjs";

const [given] = process.argv.slice(2);
assert(given, "usage: check-spec-example.mjs MANIFEST-OR-ITS-REPO");
const manifest = readFileSync(statSync(given).isDirectory() ? join(given, ".testenv/manifest.yaml") : given);
const env = { MY_API_KEY: "key-of-the-example-0001", DB_PASSWORD: "password-of-the-example" };

const COMPOSE = `services:
  api:
    image: testbox:1
    command: nc -ll -p 8080 -e /app/serve
    environment: [MY_API_KEY]
    ports: ["\${API_PORT:-8080}:8080"]
    volumes: ["./api:/app:ro", "data:/data"]
    depends_on: [db, cache]
    init: true
  db:
    image: testbox:1
    command: httpd -f -p 5432 -h /data
    environment: [DB_PASSWORD]
    volumes: ["data:/data"]
    init: true
  cache:
    image: testbox:1
    command: httpd -f -p 6379
    init: true
volumes:
  data:
`;

/** Answers /search?q=TEXT with the files of /data that hold the text, and all else with ok. */
const SERVE = `#!/bin/sh
read -r _ path _
while read -r header && [ \${#header} -gt 1 ]; do :; done
case $path in
  /search*) body="[$(grep -rlF "\${path#*q=}" /data | sed 's/.*/"&"/' | tr '\\n' , | sed 's/,$//')]" ;;
  *) body=ok ;;
esac
printf 'HTTP/1.1 200 OK\\r\\nConnection: close\\r\\nContent-Length: %s\\r\\n\\r\\n%s' \${#body} "$body"
`;

await requireEmptyEngine();
await withFolder(async (folder) => {
  const repo = join(folder, "my-app");
  write(repo, {
    ".testenv/manifest.yaml": manifest,
    "compose.yaml": COMPOSE,
    "package.json": { name: "my-app", private: true, scripts: { build: "mkdir dist && cp -r api dist" } },
    ".npmrc": "offline=true\naudit=false\nfund=false\nupdate-notifier=false\n",
    "api/serve": SERVE,
  });
  await commitAll(repo);
  const compose = (...args) => docker(repo, ["compose", ...args], env);
  try {
    await compose("up", "-d");
    await compose("exec", "-T", "db", "sh", "-c", "echo a real note >/data/note");
    const before = await inventory();

    const clean = await testenv(repo, "run", env);
    assert.equal(clean.verdict, "pass", clean.stderr);
    assert.deepEqual(
      clean.actions.map(({ status }) => status),
      ["pass", "pass"],
    );
    console.log("beside the live copy: pass");
    for (const { type, check, status, detail } of clean.phases.flatMap((it) => [
      ...it.assertions,
      ...it.isolationChecks,
    ])) {
      console.log(`  ${status} ${type ?? check}: ${detail}`);
    }

    await compose("exec", "-T", "db", "sh", "-c", "echo test-artifact >/data/planted");
    const planted = await testenv(repo, "run", env);
    const proof = planted.actions.find(({ name }) => name === "isolation-proof");
    assert.deepEqual([planted.verdict, proof.status], ["fail", "fail"], planted.stderr);
    console.log(`with a hit in the live data: fail (expected ${proof.expected}, got ${proof.actual})`);
    assert.deepEqual(await inventory(), before, "the runs left the engine changed");
  } finally {
    await compose("down", "-v", "-t", "0");
  }
});
