import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { assertProviderCompliance, composeProvider, provisionerProvider } from "../../src/testing/contract/index.js";

const harness = { image: "testbox:1", env: { TESTENV_GATE_IMAGE: "nodebox:1" } };

// The gate needs only Node, and Podman takes ten seconds to load realbox.
beforeAll(async () => {
  const load = `tar -ch "$0" $(ldd "$0" | grep -o '/[^ ]*') | docker import -c "ENV PATH=$(dirname "$0")" - nodebox:1`;
  await execa("sh", ["-c", load, process.execPath]);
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
