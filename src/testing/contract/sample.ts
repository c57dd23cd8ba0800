import type { ProviderHarness } from "./trial.js";

/** A stack in words that every provider understands. */
export interface Sample {
  services: Record<string, SampleService>;
  /** Added to `phases.launch`, to `launch.compose`, and to the manifest's top level. */
  launch?: object;
  composeOptions?: object;
  manifest?: object;
  env?: Record<string, string>;
}

export interface SampleService {
  /** A sh script. In it, `serve` answers `GET /slot` with the run's slot, until the file `$STOP` appears. */
  script: string;
  serves?: boolean;
  /** Further Compose attributes. */
  compose?: { environment?: object; networks?: string[]; [attribute: string]: unknown };
}

export const CONTAINER_PORT = 8080;

const WAIT_FOR_STOP = 'until [ -e "$STOP" ]; do sleep 0.1; done; kill $!; exit 9';
const NODE_SERVER =
  'require("http").createServer((_, response) => response.end(process.env.SLOT)).listen(process.env.PORT, "127.0.0.1")';
const IN_CONTAINER = `printf %s "$SLOT" >/tmp/slot; httpd -f -p ${CONTAINER_PORT} -h /tmp`;

/** The files of a repo whose manifest launches the sample through the harness's provider. JSON is YAML too. */
export function filesOf(sample: Sample, harness: ProviderHarness): Record<string, string> {
  const served = Object.keys(sample.services).filter((name) => sample.services[name]?.serves);
  // Readiness waits only for the ports that a manifest addresses.
  const actions = served.map((name) => ({ name, invoke: { http: `${name}/slot` } }));
  const manifest = {
    apiVersion: "testenv/v1",
    repo: "contract",
    ...sample.manifest,
    phases: {
      launch: { ...launchOf(sample, harness), ...sample.launch },
      test: { actions: [...actions, { name: "nothing", invoke: { run: "true" } }] },
    },
  };
  return {
    ".testenv/manifest.yaml": JSON.stringify(manifest, null, 2),
    "compose.yaml": JSON.stringify(composeOf(sample, harness), null, 2),
  };
}

/** Where the `serve` of this run looks for its signal to exit. */
export function stopFile({ provider }: ProviderHarness, data: string): string {
  return provider.name === "processes" ? `${data}/stop` : "/tmp/stop";
}

function launchOf({ services, composeOptions }: Sample, harness: ProviderHarness): object {
  const { name } = harness.provider;
  if (name === "compose") return { compose: { files: "compose.yaml", ...composeOptions } };
  if (name === "provisioner") return { provisioner: "WEB_PORT={web_port} docker compose up -d" };
  const env = { SLOT: "{slot}", STOP: stopFile(harness, "{slot_data_path}"), NODE: process.execPath, NODE_SERVER };
  const serve = `serve() { "$NODE" -e "$NODE_SERVER" & ${WAIT_FOR_STOP}; }`;
  const entries = Object.entries(services).map(([service, { script }]) => [
    service,
    { run: `${serve}; ${script}`, env },
  ]);
  return { processes: Object.fromEntries(entries) };
}

function composeOf({ services }: Sample, harness: ProviderHarness): object {
  const serve = `serve() { ${IN_CONTAINER} & ${WAIT_FOR_STOP}; }`;
  const entries = Object.entries(services).map(([name, { script, serves, compose }]) => [
    name,
    {
      image: harness.image,
      command: [
        "sh",
        "-c",
        `SLOT=$TESTENV_SLOT STOP=${stopFile(harness, "")}; ${serve}; ${script}`.split("$").join("$$"),
      ],
      ports: serves ? [`127.0.0.1:\${WEB_PORT:-${CONTAINER_PORT}}:${CONTAINER_PORT}`] : [],
      ...compose,
      environment: { TESTENV_SLOT: null, ...compose?.environment },
    },
  ]);
  const networks = Object.values(services).flatMap(({ compose }) => compose?.networks ?? []);
  return { services: Object.fromEntries(entries), networks: Object.fromEntries(networks.map((name) => [name, {}])) };
}
