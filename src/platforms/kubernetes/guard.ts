import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { join } from "node:path";
import type { RunContext } from "../../context.js";
import { Failure, messageOf } from "../../errors.js";
import { type Guard, type GuardOptions, noteRefusal } from "../guard.js";
import { splice } from "../host/network/splice.js";
import { clusterOf, pinOf } from "./connection.js";
import { kubeconfigText, runKubeconfig } from "./identity.js";
import { IDENTITY, namespaceOf } from "./names.js";
import { type ApiProxy, startProxy } from "./proxy.js";

// An `import` would also load the WebSocket client of newer Nodes, which is slow.
const http = process.getBuiltinModule("node:http");

/** By these, clients would find the user's credentials or another namespace in spite of KUBECONFIG. */
const OTHER_WAYS_IN =
  /^(HELM_KUBE\w+|HELM_NAMESPACE|KUBERNETES_(MASTER|SERVICE_HOST|SERVICE_PORT)|KUBE_(CONFIG_PATHS?|CTX\w*|HOST|TOKEN))$/;
/** These read an object before they change it, and stop when that is denied. kubectl names its command in a header. */
const CHANGING_COMMAND =
  /^\S+ (annotate|apply(?! view-)|attach|autoscale|certificate|cordon|cp|debug|delete|drain|edit|exec|expose|label|patch|replace|rollout (pause|restart|resume|undo)|scale|set|taint|uncordon)\b/;
const WAY_OUT =
  "To work on the copy, name no namespace, or $TESTENV_PROJECT. If it is meant to act outside, write isolate: false beside the command's run";

/**
 * Gives commands the run's identity, so that the API server denies them all that is outside the run's namespace.
 * Their calls pass through this process, which only listens for denials, and holds none of the user's credentials.
 */
export function openClusterGuard(context: RunContext, { socketName, claim }: GuardOptions): Guard {
  const { place, ledger, loaded, journal } = context;
  const namespace = namespaceOf(place);
  const file = join(place.scratch, `kubeconfig-${socketName}`);
  const clients = new Set<Socket>();
  const warned = new Set<string>();
  // The process that takes over a kept stack's guards must serve where its running programs were told.
  const earlier = existsSync(file) && new URL(JSON.parse(readFileSync(file, "utf8")).clusters[0].cluster.server);
  // Other users of this machine can reach the port.
  const prefix = earlier ? earlier.pathname : `/${randomUUID()}`;
  let listening: Promise<void> | undefined;
  let upstream: Promise<ApiProxy> | undefined;

  /** Most commands never call the cluster, and in a run that needs no stack, only a call makes the namespace. */
  const connect = async (): Promise<ApiProxy> => {
    if (pinOf(ledger.record) === undefined) await claim();
    const [{ pin }, kubeconfig] = await Promise.all([clusterOf(context), runKubeconfig(context)]);
    return startProxy({ context: pin.context, kubeconfig }, context.environment());
  };

  const noteDenial = ({ method, headers }: IncomingMessage, path: string): void => {
    const resource = path.replace(/\?.*/s, "");
    // kubectl lists CRDs only to check its input, and does without them.
    const changing = resource.endsWith("/customresourcedefinitions")
      ? undefined
      : CHANGING_COMMAND.exec(String(headers["kubectl-command"]))?.[0];
    const call = `${method} ${resource}${changing ? ` for \`${changing}\`` : ""}`;
    // In its own namespace, that is a quota or a policy of the cluster's.
    if (call.includes(`/namespaces/${namespace}/`) || warned.has(call)) return;
    warned.add(call);
    const message = `the API server denied a command ${call}, which is outside the run's namespace. ${WAY_OUT}`;
    if ((method === "GET" && !headers.upgrade && !changing) || /[?&]dryRun=/.test(path)) journal.warn(message);
    else noteRefusal(context, message);
  };

  const relay = async (request: IncomingMessage, response: ServerResponse, head?: Buffer): Promise<void> => {
    const { method, headers, url = "", socket: client } = request;
    if (!url.startsWith(`${prefix}/`)) return void response.writeHead(404).end();
    const path = url.slice(prefix.length);
    upstream ??= connect();
    // A server that closes once it has answered can make our last write fail, and the answer is then lost.
    const passed = headers.upgrade ? headers : { ...headers, connection: "keep-alive" };
    const sent = http.request({ socketPath: (await upstream).socket, method, path, headers: passed, agent: false });
    response.once("close", () => sent.destroy());
    sent.on("error", () => response.destroy());
    sent.on("response", (answer) => {
      if (answer.statusCode === 403) noteDenial(request, path);
      response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      answer.on("error", () => response.destroy()).pipe(response);
    });
    sent.on("upgrade", (answer, server, rest) => {
      response.writeHead(101, answer.headers).flushHeaders();
      response.detachSocket(client);
      client.write(rest);
      server.write(head ?? "");
      splice(client, server);
    });
    request.pipe(sent);
  };
  const serve = (request: IncomingMessage, response: ServerResponse, head?: Buffer): void => {
    relay(request, response, head).catch((error: unknown) => {
      const status = {
        kind: "Status",
        apiVersion: "v1",
        status: "Failure",
        code: 503,
        message: `testenv: ${messageOf(error)}`,
      };
      response.writeHead(503, { "content-type": "application/json" }).end(JSON.stringify(status));
    });
  };
  const server = http.createServer({ requestTimeout: 0 }, serve).unref();
  server.on("connection", (client) =>
    clients.add(client.on("error", () => {}).on("close", () => clients.delete(client))),
  );
  // `exec` and `port-forward`.
  server.on("upgrade", (request, _, head) => {
    const response = new http.ServerResponse(request);
    response.assignSocket(request.socket);
    serve(
      request,
      response.on("finish", () => request.socket.end()),
      head,
    );
  });

  const listen = async (): Promise<void> => {
    await once(server.listen(earlier ? Number(earlier.port) : 0, "127.0.0.1"), "listening");
    // Scripts that say `--context` keep working.
    const name = pinOf(ledger.record)?.context ?? loaded.manifest.phases.launch?.kubernetes?.context ?? IDENTITY;
    // Some clients take a plain HTTP address only together with that setting.
    const cluster = {
      server: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
      "insecure-skip-tls-verify": true,
    };
    writeFileSync(file, kubeconfigText({ name, namespace, cluster, user: {} }), { mode: 0o600 });
  };

  return {
    async wrap(program) {
      if (program.env.KUBECONFIG !== context.environment().KUBECONFIG) {
        throw new Failure("the command sets KUBECONFIG, by which it would leave the run's namespace", {
          help: "remove that from its env, or write isolate: false beside its run",
        });
      }
      listening ??= listen();
      await listening;
      const kept = Object.entries(program.env).filter(([name]) => !OTHER_WAYS_IN.test(name));
      // kubectl would leave a cache of each run's address in the home folder.
      const own = { KUBECONFIG: file, KUBE_CONFIG_PATH: file, KUBECACHEDIR: join(place.scratch, "kubectl") };
      return { ...program, env: { ...Object.fromEntries(kept), ...own } };
    },
    describe: async () => `KUBECONFIG gives an identity that has rights in namespace ${namespace} alone`,
    async close() {
      await listening?.catch(() => {});
      server.close();
      for (const client of clients) client.destroy();
      await (await upstream?.catch(() => undefined))?.close();
    },
  };
}
