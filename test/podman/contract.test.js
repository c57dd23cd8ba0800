import { dirname } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { assertProviderCompliance, composeProvider, provisionerProvider } from "../../src/testing/contract/index.js";

const harness = { image: "testbox:1", env: { TESTENV_GATE_IMAGE: "nodebox:1" } };

// The gate needs only Node, and Podman takes ten seconds to load realbox.
beforeAll(async () => {
  const libraries = (await execa("ldd", [process.execPath])).stdout.match(/\/\S+/g);
  const change = `ENV PATH=${dirname(process.execPath)}`;
  await execa("tar", ["-chf", "-", process.execPath, ...libraries]).pipe("docker", [
    "import",
    "-c",
    change,
    "-",
    "nodebox:1",
  ]);
});

// `egress` has listeners on the host, and dials them by each of its addresses.
test.each(["lifecycle", "crash", "egress", "host-ports", "hardening", "memory"])(
  "on Podman the compose provider keeps the contract: %s",
  async (scenario) => {
    const { passed } = await assertProviderCompliance({ ...harness, provider: composeProvider, only: [scenario] });
    expect(passed).not.toEqual([]);
  },
);

test("on Podman the provisioner provider keeps the contract", async () => {
  const { passed } = await assertProviderCompliance({ ...harness, provider: provisionerProvider });
  expect(passed).toContain("a manifest that asks for egress is refused before anything starts");
});
