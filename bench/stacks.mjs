import { manifest, repo, times } from "./workspace.mjs";

const healthcheck = { test: "wget -qO- http://127.0.0.1:8080/health", interval: "5s" };

/** Takes half a second to start, and dies unless all that it depends on already answers. */
function server(dependencies = []) {
  const steps = [...dependencies.map((name) => `wget -qO- http://${name}:8080/health`), "sleep 0.5"];
  return {
    image: "testbox:1",
    command: ["sh", "-c", `${steps.join(" && ")} && exec httpd -f -p 8080 -h /www`],
    depends_on: Object.fromEntries(dependencies.map((name) => [name, { condition: "service_healthy" }])),
    healthcheck,
  };
}

/** Services side by side, the last of which needs all the others. */
export function wideStack(count) {
  const names = times(count - 1, (index) => `s${index + 1}`);
  return stackOf(Object.fromEntries(names.map((name) => [name, server()])), names);
}

/** A chain in which each service needs the one before. */
export function deepStack(count) {
  const chain = times(count - 1, (index) => [`s${index + 1}`, server(index === 0 ? [] : [`s${index}`])]);
  return stackOf(Object.fromEntries(chain), [`s${count - 1}`]);
}

function stackOf(services, needs) {
  const compose = { services: { ...services, front: { ...server(needs), ports: ["8080:8080"] } } };
  const actions = [{ name: "health", invoke: { http: "front/health" }, expect: { contains: "ok" } }];
  return repo({ "compose.yaml": compose, ...manifest(actions, { phases: { launch: { compose: "compose.yaml" } } }) });
}
