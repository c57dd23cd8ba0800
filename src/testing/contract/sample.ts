import { shellWord } from "../../manifest/quoting.js";
import type { ProviderDeclaration } from "../../providers/declaration.js";

/** A scenario's stack, in words that every provider understands. */
export interface Sample {
  services: Record<string, { script: string; serves?: boolean; compose?: ComposeAttributes }>;
  share?: string[];
  /** Added to `phases.launch`, and to the manifest's top level. */
  launch?: object;
  manifest?: object;
  env?: Record<string, string>;
}

/** What a harness has to write in its provider's own terms. */
export interface SampleStack {
  services: Record<string, SampleService>;
  /** The harness's image, for a provider of containers. */
  image?: string;
  /** Hazards to allow, as in `launch.compose.share`. Only for a provider that declares `egress`. */
  share?: string[];
}

export interface SampleService {
  /** One line of sh. It needs `TESTENV_SLOT` in its environment and, on the host, `PORT` and all of a command's. */
  script: string;
  /** The port to publish, where it serves one in a container. */
  containerPort?: number;
  /** More settings, in Compose's words. Only for a provider that declares `egress` or `hardening`. */
  compose?: ComposeAttributes;
}

export interface WrittenSample {
  /** The value of the provider's key under `phases.launch`. */
  settings: unknown;
  /** Further files of the repo, by path. */
  files?: Record<string, string>;
}

/** How samples are written for one provider. */
export interface SampleFormat {
  /** For a provider with a built-in's name, the built-in's. */
  declared: ProviderDeclaration;
  image?: string;
  writeSample(stack: SampleStack): WrittenSample;
}

interface ComposeAttributes {
  environment?: object;
  networks?: string[];
  [attribute: string]: unknown;
}

export const CONTAINER_PORT = 8080;

const NODE_SERVER =
  'require("http").createServer((_, to) => to.end(process.env.TESTENV_SLOT)).listen(process.env.PORT, "127.0.0.1")';
const IN_CONTAINER = {
  server: `printf %s "$TESTENV_SLOT" >/tmp/slot; httpd -f -p ${CONTAINER_PORT} -h /tmp`,
  stopFile: "/tmp/stop",
};
const ON_HOST = { server: `${shellWord(process.execPath)} -e ${shellWord(NODE_SERVER)}`, stopFile: '"$TMPDIR/stop"' };

/** The files of a repo whose manifest launches the sample through the harness's provider. JSON is YAML too. */
export function filesOf(sample: Sample, format: SampleFormat): Record<string, string> {
  const { settings, files } = format.writeSample(stackOf(sample, format));
  const served = Object.keys(sample.services).filter((name) => sample.services[name]?.serves);
  // Readiness waits only for the ports that a manifest addresses.
  const actions = served.map((name) => ({ name, invoke: { http: `${name}/slot` } }));
  const manifest = {
    apiVersion: "testenv/v1",
    repo: "contract",
    ...sample.manifest,
    phases: {
      launch: { [format.declared.name]: settings, ...sample.launch },
      test: { actions: [...actions, { name: "nothing", invoke: { run: "true" } }] },
    },
  };
  return { ...files, ".testenv/manifest.yaml": JSON.stringify(manifest, null, 2) };
}

/** A sh command that, run in a service, has its `serve` exit with 9. */
export function stopCommand({ declared }: SampleFormat): string {
  return `touch ${(declared.capabilities.containers ? IN_CONTAINER : ON_HOST).stopFile}`;
}

/** In a script, `serve` answers `GET /slot` with the run's slot, until `stopCommand`. */
function stackOf({ services, share }: Sample, { declared, image }: SampleFormat): SampleStack {
  const { containers } = declared.capabilities;
  const { server, stopFile } = containers ? IN_CONTAINER : ON_HOST;
  const serve = `serve() { ${server} & until [ -e ${stopFile} ]; do sleep 0.1; done; kill $!; exit 9; }`;
  const entries = Object.entries(services).map(([name, { script, serves, compose }]) => [
    name,
    { script: `${serve}; ${script}`, containerPort: containers && serves ? CONTAINER_PORT : undefined, compose },
  ]);
  return { services: Object.fromEntries(entries), image, share };
}
