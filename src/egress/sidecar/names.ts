import { lookup, Resolver } from "node:dns/promises";
import type { Names } from "./stack.js";

/** Names as the engine's resolver gives them to the sidecar's container. */
export function engineNames(): Names {
  // The engine answers for a running container at once, and asks the outside world about any other.
  const engine = new Resolver({ timeout: 1000, tries: 2 });
  return {
    outside: async (host) => (await lookup(host, { family: 4 })).address,
    inside: async (host) => (await engine.resolve4(host))[0] ?? Promise.reject(new Error(`${host} is not running`)),
    reverse: (address) =>
      engine.reverse(address).then(
        ([name]) => name,
        () => undefined,
      ),
  };
}
