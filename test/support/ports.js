import { onTestFinished } from "vitest";
import { PortLeases } from "../../src/host/ports.js";

/** Free ports that no other test or run takes before this test has ended. */
export async function freePorts(count, { cleanup = onTestFinished } = {}) {
  const leases = new PortLeases();
  cleanup(() => leases.close());
  return Promise.all(Array.from({ length: count }, () => leases.lease()));
}
