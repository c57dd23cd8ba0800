import { execFile, spawn } from "node:child_process";
import { Duplex } from "node:stream";
import { promisify } from "node:util";
import { EngineUnreachableError } from "./errors.js";

/** By default sshd drops connections when ten are logging in at once. */
const CONNECTIONS = 8;

/** Each connection is an `ssh` to `docker system dial-stdio`, as it is for the `docker` CLI. */
export async function overSsh(
  url: URL,
  env: NodeJS.ProcessEnv,
): Promise<{ hostname: string; maxConnections: number; dial(): Duplex }> {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const user = url.username ? ["-l", decodeURIComponent(url.username)] : [];
  const target = [...user, ...(url.port ? ["-p", url.port] : []), "-o", "ConnectTimeout=30", "-T", "--", host];
  const socket = url.pathname.length > 1 ? [`--host='unix://${url.pathname.replaceAll("'", "%27")}'`] : [];
  // The name may be an alias that only ssh's own settings know.
  const { stdout } = await promisify(execFile)("ssh", ["-G", ...target], { env }).catch((error) => {
    throw new EngineUnreachableError(`cannot reach the Docker host ${url}: ${error.message}`);
  });
  const args = [...target, "docker", ...socket, "system", "dial-stdio"];
  return {
    hostname: /^hostname (.+)$/m.exec(stdout)?.[1] ?? host,
    dial: () => dial(args, env),
    maxConnections: CONNECTIONS,
  };
}

function dial(args: string[], env: NodeJS.ProcessEnv): Duplex {
  // Detached, so that Ctrl-C leaves the connection to the teardown. It ends with its input.
  const child = spawn("ssh", args, { env, detached: true });
  const connection = new Duplex({
    read: () => void child.stdout.resume(),
    write: (chunk, _, written) => void child.stdin.write(chunk, () => written()),
    final: (ended) => void child.stdin.end(() => ended()),
    destroy: (error, destroyed) => {
      child.kill();
      destroyed(error);
    },
  });
  let complaint = "";
  child.stderr.on("data", (chunk) => {
    complaint += chunk;
  });
  // A write fails when ssh has exited, and its exit says why.
  child.stdin.on("error", () => {});
  child.stdout.on("data", (chunk) => connection.push(chunk) || child.stdout.pause());
  child.on("error", (error) => connection.destroy(error));
  child.on("close", (code) => (code ? connection.destroy(new Error(complaint.trim())) : connection.push(null)));
  // An HTTP agent calls these on whatever it takes for a socket.
  return Object.assign(connection, { setKeepAlive() {}, setTimeout() {}, ref() {}, unref() {} });
}
