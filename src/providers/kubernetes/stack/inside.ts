import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isLoopback, parseSocketTable } from "../../../platforms/host/network/listeners.js";
import { type Api, ApiError } from "../../../platforms/kubernetes/api.js";
import { captureInPod } from "../../../platforms/kubernetes/exec.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import { mainContainer } from "../../../platforms/kubernetes/pods.js";
import { dialPod } from "../../../platforms/kubernetes/tunnel.js";

/** A tunnel opens whatever is behind it, and fails well within this time when nothing listens. */
const HOLD_OPEN_MS = 750;

/** How runtimes and the kubelet say that there is no running container to enter. */
const NOT_RUNNING =
  /container not found|not running|stopped (state|container)|CONTAINER_EXITED|no running task|task \S+ not found|process does not exist|deleted state|pods? \S+ not found|completed pod|could not find container|No such container/i;

const NO_PROGRAM = /executable file .*not found/;
const ENDING_MS = 500;

/**
 * Dials each HOST/PORT, sending nothing, until all connect. 127 says that the image has no tool for it.
 * A packet that comes too early is dropped, so a try is cut short rather than left to send it again after a second.
 */
const DIAL = `
if command -v bash; then dial() { exec bash -c ': </dev/tcp/$0' "$1"; }
else case $(nc -h 2>&1) in
  *-z*) dial() { exec nc -z "\${1%/*}" "\${1#*/}"; } ;;
  *"-e PROG"*) dial() { exec nc "\${1%/*}" "\${1#*/}" -e true; } ;;
  *) exit 127 ;;
esac fi
for pause in 0.03 0.06 0.1 0.1 0.1 0.1 0.1 0.1 0.1 0.1 0.1 0.2 0.3 0.5 1; do
  tries= failed=
  for address; do dial "$address" & tries="$tries $!"; done
  sleep $pause || failed=127
  kill $tries
  for try in $tries; do wait $try || : \${failed:=1}; done
  [ "$failed" = 1 ] || exit \${failed:-0}
done
exit 1`;

/** What can be learnt in a pod before the kubelet tells, or that it never tells. */
export class PodInspector {
  constructor(
    private readonly api: Api,
    private readonly namespace: string,
  ) {}

  /** The kubelet reports a container's end up to a second late, or more when it is busy. */
  async hasEnded(pod: Pod, container: string, signal: AbortSignal): Promise<boolean> {
    const look = (): ReturnType<PodInspector["run"]> => this.run(pod, container, ["true"], signal);
    const first = await look();
    const isUnclear = first === "refused" || (typeof first === "object" && first.exitCode === 137);
    // In a container that is just ending, a program is killed, or fails to start in one of many ways.
    return (isUnclear ? await sleep(ENDING_MS, undefined, { signal }).then(look) : first) === "ended";
  }

  /** Those of the ports on which the pod listens. `hidden` are on loopback only, where no Service reaches them. */
  async listening(pod: Pod, ports: number[], signal: AbortSignal): Promise<{ open: number[]; hidden: number[] }> {
    const seen = await this.run(pod, mainContainer(pod), ["cat", "/proc/net/tcp", "/proc/net/tcp6"], signal);
    if (seen === "ended") return { open: [], hidden: [] };
    if (typeof seen === "string" || !seen.output.includes("local_address")) {
      const held = await Promise.all(ports.map((port) => this.staysOpen(pod, port, signal)));
      return { open: ports.filter((_, index) => held[index]), hidden: [] };
    }
    const listeners = parseSocketTable(seen.output, "tcp");
    const having = (isPrivate: boolean): number[] =>
      ports.filter((port) => listeners.some((it) => it.port === port && isLoopback(it.address) === isPrivate));
    return { open: having(false), hidden: having(true) };
  }

  /** Whether the pod gets to connect to each `HOST/PORT` within some 3 s. Undefined when it has no tool to try with. */
  async reaches(pod: Pod, addresses: string[], signal: AbortSignal): Promise<boolean | undefined> {
    const seen = await this.run(pod, mainContainer(pod), ["sh", "-c", DIAL, "sh", ...addresses], signal);
    return typeof seen === "string" || seen.exitCode === 127 ? undefined : seen.exitCode === 0;
  }

  private async staysOpen({ metadata }: Pod, port: number, signal: AbortSignal): Promise<boolean> {
    const place = { namespace: this.namespace, pod: metadata.name, port };
    const connection = await dialPod(this.api, place, signal).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
    });
    if (!connection) return false;
    const outcomes = [once(connection, "data"), once(connection, "end").then(() => false), sleep(HOLD_OPEN_MS, true)];
    return Promise.race(outcomes)
      .then(Boolean, () => false)
      .finally(() => connection.on("error", () => {}).destroy());
  }

  private async run(
    { metadata }: Pod,
    container: string,
    argv: string[],
    signal: AbortSignal,
  ): Promise<{ exitCode: number; output: string } | "ended" | "refused" | "blind"> {
    try {
      return await captureInPod(
        this.api,
        { namespace: this.namespace, pod: metadata.name, container },
        { argv, signal },
      );
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (NOT_RUNNING.test(error.message)) return "ended";
      return error.status === 409 && !NO_PROGRAM.test(error.message) ? "refused" : "blind";
    }
  }
}
