import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

// scripts/test runs these folders apart, each beside what it needs. All else is the suite "docker".
const APART = ["podman", "kubernetes"];
const suite = process.env.TESTENV_TEST_SUITE;
const folder = APART.includes(suite) ? `test/${suite}` : "test";

export default defineConfig({
  test: {
    // A file that is named after a system holds what only that system can run.
    include: [`${folder}/**/*.test.js`, `${folder}/**/*.${process.platform}.js`],
    exclude: [
      "**/node_modules/**",
      // test/tools needs act, actionlint, Chromium and pytest: `scripts/test --all` installs them.
      ...(process.env.TESTENV_TEST_TOOLS ? [] : ["test/tools/**"]),
      ...(suite === "docker" ? APART.map((name) => `test/${name}/**`) : []),
    ],
    globalSetup: "test/support/quick-build.js",
    env: {
      // No test sees a cluster but that of scripts/with-cluster.
      KUBECONFIG: process.env.TEST_KUBECONFIG ?? "/dev/null",
      KUBERNETES_SERVICE_HOST: "",
      // Not the developer's own store, nor the plugins that this machine's pytest happens to have.
      TESTENV_CHECKPOINTS: join(tmpdir(), "testenv-tests-checkpoints"),
      PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
    },
    reporters: ["default", "./test/support/tally.js"],
    // Loading vitest and the source anew for each of 200 small files would take a minute.
    isolate: suite !== "docker",
    // Tests mostly wait for the engine, so more of them than there are cores can run at once.
    maxWorkers: suite === "docker" ? 5 : 4,
    // These only end a test that hangs: a busy machine may take many times as long as an idle one.
    testTimeout: 360_000,
    hookTimeout: 360_000,
    expect: { requireAssertions: true, poll: { timeout: 60_000 } },
  },
});
