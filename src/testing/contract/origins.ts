import { isIP } from "node:net";
import { dockerHostAddress } from "../host-address.js";
import { type EchoOrigin, startEchoOrigin } from "./echo-origin.js";
import type { Suite } from "./suite.js";

/** The world beyond a sample stack: origins on the test host, and nothing else. */
export interface Origins {
  /** The test host, as a container reaches it. */
  address: string;
  /** Ties names to the test host, so that no name ever goes to a real resolver, even under a broken provider. */
  pin(...names: string[]): string[];
  allowed: EchoOrigin;
  denied: EchoOrigin;
  /** Stands for a port of the live stack. */
  live: EchoOrigin;
}

export async function startOrigins(suite: Suite): Promise<Origins> {
  const address = await dockerHostAddress(suite.env);
  const origin = async (): Promise<EchoOrigin> => {
    const started = await startEchoOrigin();
    suite.defer(started.close);
    return started;
  };
  return {
    address,
    pin: (...names) => names.map((name) => `${name}:${isIP(address) ? address : "host-gateway"}`),
    allowed: await origin(),
    denied: await origin(),
    live: await origin(),
  };
}

/** A sh command that fetches the URL and prints the body. Without a route it prints nothing, or waits in vain. */
export function wget(url: string, { direct = false, flags = "", seconds = 30 } = {}): string {
  return `timeout ${seconds} wget -q -O - ${direct ? "-Y off" : ""} ${flags} "${url}"`;
}
