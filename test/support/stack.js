import { folder, manifest } from "./repo.js";

/** A testbox service that runs this script. */
export function box(script, more = {}) {
  return { image: "testbox:1", command: ["sh", "-c", script.replaceAll("$", "$$$$")], ...more };
}

/** A host process that answers every request with its path, and logs it. */
export const echoServer = {
  run: `node -e 'require("http").createServer((q, s) => { console.log("got", q.url); s.statusCode = q.url === "/bad" ? 500 : 200; s.end(q.url); }).listen(process.env.PORT, "127.0.0.1")'`,
};

/** A compose service that serves /health on port 80. */
export const webService = { image: "testbox:1", command: "httpd -f -v -p 80 -h /www", ports: ["80"] };

export const SERVE = "exec httpd -f -p 8080 -h /www";

/** With this interval the engine gives no verdict within a test's time, so only our own look can pass it. */
export const SLOW_CHECK = { test: "wget -qO- http://127.0.0.1:8080/health", interval: "1h" };

/** A repo that launches this compose file. `actions` are invokes by name; `phases` are merged in. */
export function stackRepo(compose, { actions, phases, files, ...rest } = {}) {
  const listed = Object.entries(actions ?? { ok: { invoke: { run: "true" } } });
  const test = { policy: "run-all", actions: listed.map(([name, action]) => ({ name, ...action })) };
  return folder({
    "compose.yaml": compose,
    ...manifest({ ...rest, phases: { launch: { compose: "compose.yaml" }, test, ...phases } }),
    ...files,
  });
}

/** The first phase that did not pass. */
export function stoppedAt({ result }) {
  return result.phases.find(({ status }) => status === "fail" || status === "error");
}

export function warnings({ result }) {
  return result.events.filter(({ type }) => type === "warning").map(({ message }) => message);
}
