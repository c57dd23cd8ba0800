import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // A file that is named after a system holds what only that system can run.
    include: ["test/**/*.test.js", `test/**/*.${process.platform}.js`],
    // test/tools needs act, actionlint, Chromium and pytest: `scripts/test --all` installs them.
    exclude: ["**/node_modules/**", ...(process.env.TESTENV_TEST_TOOLS ? [] : ["test/tools/**"])],
    globalSetup: "test/support/quick-build.js",
    // Not the developer's own store, nor the plugins that this machine's pytest happens to have.
    env: { TESTENV_CHECKPOINTS: join(tmpdir(), "testenv-tests-checkpoints"), PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
    reporters: ["default", "./test/support/tally.js"],
    // Tests mostly wait for the engine, so more of them than there are cores can run at once.
    maxWorkers: 4,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
});
