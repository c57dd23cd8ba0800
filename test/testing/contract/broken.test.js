import { expect, test } from "vitest";
import {
  assertProviderCompliance,
  composeProvider,
  ProviderComplianceError,
  processesProvider,
} from "../../../src/testing/contract/index.js";
import { noEngine } from "../../support/cli.js";

async function brokenRows(harness) {
  const error = await assertProviderCompliance(harness).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ProviderComplianceError);
  for (const { row } of error.violations) expect(error.message).toContain(row);
  return error.violations.map(({ row }) => row);
}

/** The provider, with some methods of its stacks replaced. */
function withStack(provider, replace) {
  const plan = async (context) => {
    const planned = await provider.plan(context);
    const launch = async (options) => {
      const stack = await planned.launch(options);
      return Object.assign(Object.create(stack), replace(stack));
    };
    return { ...planned, launch };
  };
  return { ...provider, plan };
}

/** Compose, blind to one part of `launch` that it claims to enforce. */
function ignoring(key) {
  const plan = (context) => {
    const manifest = structuredClone(context.loaded.manifest);
    delete manifest.phases.launch[key];
    delete manifest.requires?.profiles;
    // Live ports are closed to host names even without egress, unless the provider does not know of them.
    delete manifest.live;
    return composeProvider.plan(Object.assign(Object.create(context), { loaded: { ...context.loaded, manifest } }));
  };
  return { ...composeProvider, plan };
}

test("every violation is listed in one error", async () => {
  const careless = withStack(processesProvider, (stack) => ({
    exec: async (service, request) => ({ ...(await stack.exec(service, request)), exitCode: 0 }),
    logs: (service) => stack.logs(service),
  }));
  const provider = { ...careless, capabilities: { ...careless.capabilities, containers: true } };
  expect(await brokenRows({ provider, env: noEngine, only: ["lifecycle"] })).toEqual([
    "logs hold both streams, and tail cuts them",
    "exec passes arguments, environment and input as text, and reports all that comes back",
    "exec runs in a container exactly when the provider declares containers",
  ]);
});

test("a provider that does not wait for its services fails", async () => {
  const provider = withStack(processesProvider, () => ({ ready: async () => {} }));
  expect(await brokenRows({ provider, env: noEngine, only: ["crash"] })).toContain(
    "a service that exits before it is ready fails the run, by name",
  );
});

test("a capability that the provider's manifests cannot use is a violation", async () => {
  const provider = { ...processesProvider, capabilities: { containers: false, egress: false, hardening: true } };
  expect(await brokenRows({ provider, env: noEngine, only: ["hardening"] })).toEqual([
    "the hardening scenario runs to its end",
  ]);
});

test("hardening that is declared and not enforced fails each of its rows", async () => {
  const harness = { provider: ignoring("hardening"), image: "testbox:1", only: ["hardening", "memory"] };
  expect(await brokenRows(harness)).toHaveLength(7);
});

test("egress that is declared and not enforced is seen from inside the container", async () => {
  expect(await brokenRows({ provider: ignoring("egress"), image: "testbox:1", only: ["egress"] })).toEqual(
    expect.arrayContaining([
      "the host's other ports are not reached, by any of its addresses",
      "a look-alike name is not reached",
      "a wildcard does not open a port of the live stack",
      "a service gets a placeholder in place of the secret",
      "the engine shows the secret in no container's settings",
      "with the gate down there is no route",
      "allowed and denied destinations are events of the RunResult",
    ]),
  );
});

const fail = () => {
  throw new Error("not written yet");
};
const capabilities = { containers: false, egress: false, hardening: false };
const unwritten = { name: "unwritten", capabilities, plan: fail, attach: fail };

test.each(["lifecycle", "crash", "egress", "host-ports", "hardening", "memory"])(
  "a provider of an unknown name whose every method throws fails %s",
  async (scenario) => {
    const harness = { provider: unwritten, sample: () => ({ settings: true }), env: noEngine, only: [scenario] };
    await expect(assertProviderCompliance(harness)).rejects.toThrow(/breaks the contract.*not written yet/s);
  },
);

test("a provider of only a built-in's name, capabilities, plan and attach needs no sample", async () => {
  const { plan, attach } = processesProvider;
  const provider = { name: "processes", capabilities, plan, attach };
  const { passed } = await assertProviderCompliance({ provider, env: noEngine, only: ["memory"] });
  expect(passed).toEqual(["a stack that asks for no capability starts and answers"]);
});

test.each([
  [{ provider: unwritten }, /harness.sample/],
  [{ provider: composeProvider }, /harness.image/],
  [{ provider: processesProvider, only: [] }, /harness.only/],
])("a harness with which nothing could be checked is refused", async (harness, message) => {
  await expect(assertProviderCompliance(harness)).rejects.toThrow(message);
});
