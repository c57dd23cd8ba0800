// Plays one scenario under act and prints what happened. act.test.js starts it in a network namespace of its own.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { checksOf, startProject } from "../support/github/project.js";
import { installAction, standInEnv } from "../support/github/runner.js";
import { FORK, TOKEN } from "../support/github/server.js";
import { folder, root } from "../support/repo.js";

if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("act must not run where there is a network");

const logins = new Set();
const registry = createServer(({ headers }, response) => {
  if (headers.authorization) logins.add(atob(headers.authorization.split(" ")[1]));
  response.writeHead(headers.authorization ? 200 : 401, { "www-authenticate": 'Basic realm="test"' }).end();
});
await once(registry.listen(0, "127.0.0.1").unref(), "listening");

const ACTION = `
on: [push, pull_request]
jobs:
  testenv:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: horus/testenv@v1
        id: testenv
      - if: always()
        run: echo OUTPUTS \${{ steps.testenv.outputs.decision }} \${{ steps.testenv.outputs.regressions }}
`;

const GATE = `
on: [push, pull_request, pull_request_target]
jobs:
  testenv:
    uses: ./.github/workflows/gate.yml
    with:
      shards: 3
      comment: true
      setup: echo ok >prepared
      registry: 127.0.0.1:${registry.address().port}
      registry-username: robot
    secrets:
      registry-password: registry-pass
      env: PAY_KEY=\${{ secrets.PAY_KEY }}
  after:
    needs: testenv
    runs-on: ubuntu-latest
    steps:
      - run: echo OUTPUTS \${{ needs.testenv.outputs.decision }} \${{ needs.testenv.outputs.regressions }}
`;

const cleanups = [];
const options = { cleanup: (undo) => cleanups.push(undo) };
const action = installAction(options);

const SCENARIOS = {
  action: {
    files: { ...checksOf(["cart", "old"]), old: "bad", ".github/workflows/test.yml": ACTION },
    jobs: {
      push: (project) => project.push(),
      clean: (project) => project.pullRequest({ README: "words" }),
      breaking: (project) => project.pullRequest({ cart: "bad" }),
    },
  },
  gate: {
    files: {
      ".testenv/manifest.yaml": checksOf(["cart", "prepared"], { requires: { secrets: ["PAY_KEY"] } })[
        ".testenv/manifest.yaml"
      ],
      cart: "ok",
      ".github/workflows/test.yml": GATE,
      ".github/workflows/gate.yml": readFileSync(join(root, ".github/workflows/gate.yml")),
    },
    jobs: {
      push: (project) => project.push(),
      breaking: (project) => project.pullRequest({ cart: "bad" }),
      fork: (project) => project.pullRequest({}, { event: "pull_request_target", repo: FORK }),
    },
  },
};

try {
  const { files, jobs } = SCENARIOS[process.argv[2]];
  const project = await startProject(action, files, options);
  const played = {};
  for (const [name, job] of Object.entries(jobs)) played[name] = await act(project.github, job(project));
  const { artifacts, comments } = project.github;
  console.log(
    JSON.stringify({
      ...played,
      logins: [...logins],
      artifacts: artifacts.map(({ name }) => name),
      comments: comments.map(({ body }) => body),
    }),
  );
} finally {
  for (const undo of cleanups) undo();
}

async function act(github, { run, workspace, ref, sha, payload }) {
  const home = folder({ "event.json": JSON.stringify({ ref, after: sha, ...payload }) }, options);
  const env = { ...standInEnv(github, run), GITHUB_REF: ref, SHA_REF: sha };
  const flags = [
    ["--workflows", ".github/workflows/test.yml", "--eventpath", join(home, "event.json")],
    ["--platform", "ubuntu-latest=-self-hosted", "--local-repository", `horus/testenv@v1=${action}`],
    ["--no-cache-server", "--action-offline-mode", "--container-daemon-socket", "-"],
    ["--secret", `GITHUB_TOKEN=${TOKEN}`, "--secret", "PAY_KEY=sk_test_0123456789"],
    Object.entries(env).flatMap((entry) => ["--env", entry.join("=")]),
  ];
  const { exitCode, all: log } = await execa("act", [run.event, ...flags.flat()], {
    cwd: workspace,
    env: { PATH: process.env.PATH, HOME: home, ACT_DISABLE_VERSION_CHECK: "1", DOCKER_HOST: "unix:///nonexistent" },
    extendEnv: false,
    reject: false,
    all: true,
  });
  return { exitCode, log, keptLogin: existsSync(join(home, ".docker/config.json")) };
}
