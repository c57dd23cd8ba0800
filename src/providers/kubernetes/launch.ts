import type { RunContext } from "../../context.js";
import type { Cluster } from "../../platforms/kubernetes/cluster.js";
import { NAMESPACES, POD_SECURITY } from "../../platforms/kubernetes/namespace.js";
import type { Stack } from "../provider.js";
import { Applier } from "./apply.js";
import { nameOf } from "./objects.js";
import type { Prepared } from "./prepare.js";
import { inventoryOf, saveInventory } from "./stack/inventory.js";
import { layOut, startForwarder } from "./stack/ports.js";
import { NamespaceStack } from "./stack/stack.js";
import { validate } from "./validation.js";

/** Creates the stages in turn. It waits for CRDs and hooks, and leaves the rest to `ready`. */
export async function launch(
  context: RunContext,
  cluster: Cluster,
  { stages, originals, nodePorts, podSecurity, buildImages }: Prepared,
  { readyTimeoutMs }: { readyTimeoutMs: number },
): Promise<Stack> {
  const inventory = inventoryOf(stages);
  saveInventory(context, inventory);
  const [layout, images] = await Promise.all([layOut(context, cluster, inventory, nodePorts), buildImages()]);
  if (images.length > 0) layout.images = images;
  context.ledger.update((record) => Object.assign(record, { layout }));
  const stack = new NamespaceStack(context, cluster, layout);
  try {
    if (podSecurity !== "baseline")
      await cluster.api.patch(`${NAMESPACES}/${stack.namespace}`, {
        metadata: { labels: { [POD_SECURITY]: podSecurity } },
      });
    const applier = new Applier(context, cluster);
    const [readiness] = await Promise.all([stack.readiness(), applier.grant(stages)]);
    const earlier: string[] = [];
    for (const { objects, remove } of stages) {
      const hooks = objects.filter(({ waitFor }) => waitFor === "completed").map(({ object }) => nameOf(object));
      if (hooks.length > 0) await readiness.whileProgressing(earlier, readyTimeoutMs);
      await applier.create(objects);
      // After the first objects, which take longer to start than it does.
      await startForwarder(context);
      await readiness.finished(hooks, readyTimeoutMs);
      earlier.push(...objects.filter(({ waitFor }) => !waitFor).map(({ object }) => nameOf(object)));
      for (const object of remove) await readiness.remove(nameOf(object), () => applier.remove(object));
    }
    // Last, while the pods start.
    await validate(context, cluster, originals);
    return stack;
  } catch (error) {
    stack.detach();
    throw error;
  }
}
