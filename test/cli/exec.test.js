import { expect, test } from "vitest";
import { testenv } from "../support/cli.js";
import { kept } from "../support/kept.js";
import { manifest } from "../support/repo.js";
import { box } from "../support/stack.js";
import { expectTerminal } from "../support/terminal.js";

test("exec lends its terminal, and gives none to a pipe unless -t alone asks", async () => {
  const { dir } = await kept({
    ...manifest({ phases: { launch: { compose: true } } }),
    "compose.yaml": { services: { web: box("exec httpd -f -p 80") } },
  });
  await expectTerminal(dir, "web");

  const probe = ["web", "sh", "-c", "[ -t 1 ] && echo terminal || cat"];
  const said = async (flag) => (await testenv(dir, ["exec", flag, ...probe], { input: "piped" })).stdout;
  expect([await said("-it"), await said("-t")]).toEqual(["piped", expect.stringContaining("terminal")]);
});
