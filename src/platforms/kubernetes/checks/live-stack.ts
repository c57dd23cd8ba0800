import type { CheckContext } from "../../../checks/context.js";
import { couldNotTell, fail, listed, pass, skip } from "../../../checks/finding.js";
import { counted } from "../../../result/counted.js";
import type { Finding } from "../../../result/schema.js";
import type { CollectionState } from "../live/collection.js";
import { findDamage, findRestarts, liveObjects } from "../live/damage.js";
import type { LiveWatch } from "../live/watch.js";

export async function liveStackUnmodified(watch: LiveWatch, { context, asked }: CheckContext): Promise<Finding> {
  await watch.catchUp(context);
  const { ignore = [], namespace: named, required } = context.loaded.manifest.live ?? {};
  const { namespaces, inhabited, histories, states } = watch;
  const scope = { namespaces, ignore };
  const damage = findDamage(histories, scope);
  if (damage.length > 0) return fail(listed(damage, "; "));
  if (watch.lost) return couldNotTell(`the watch was lost, so undone damage would go unseen: ${watch.lost.message}`);

  const unread = states.filter(({ version }) => version === undefined);
  const closed = namespaces.filter((name) => states.every((it) => it.namespace !== name || unread.includes(it)));
  if (closed.length > 0 && closed.length === namespaces.length) {
    const judge = asked || required || named !== undefined ? couldNotTell : skip;
    return judge(`this context may read nothing in namespace ${listed(closed)}, so that was not watched`);
  }
  if (required && inhabited.length === 0) return couldNotTell(`live.required is set, and ${noLiveStack(watch)}`);

  const live = liveObjects(histories, scope).filter(({ isNew }) => !isNew);
  const clusterWide = live.filter(({ first }) => first.namespace === undefined).length;
  const watched = `${counted(live.length - clusterWide, "object")} there and ${clusterWide} cluster-wide that belong to them`;
  const notes = {
    "a container restarted in": findRestarts(live),
    "not watched, since this context may not list them": [
      ...closed.map((name) => `all of namespace ${name}`),
      ...kindsOf(unread.filter(({ namespace = "" }) => !closed.includes(namespace))),
    ],
    "compared by snapshots for part of the time, so that a change which was undone may have gone unseen": kindsOf(
      states.filter(({ hasGap }) => hasGap),
    ),
    "not watched (live.ignore)": ignore,
  };
  const parts = [
    inhabited.length > 0
      ? `in live namespace ${listed(inhabited)}, no object was added, removed or changed but by its controllers: watched ${watched}, but not the data in volumes`
      : noLiveStack(watch),
    ...Object.entries(notes).flatMap(([what, which]) => (which.length > 0 ? `${what}: ${listed(which)}` : [])),
  ];
  return pass(parts.join("; "));
}

export function noLiveStack({ sought }: LiveWatch): string {
  return `found no live stack: saw nothing of one in a namespace named ${sought.join(" or ")}`;
}

function kindsOf(states: CollectionState[]): string[] {
  // The list is cut short, so the kinds that matter most go first.
  const rank = ({ kind, namespace }: CollectionState): number =>
    Number(!namespace) * 2 + Number(kind.apiVersion !== "v1");
  return [...new Set(states.toSorted((a, b) => rank(a) - rank(b)).map(({ kind }) => kind.plural))];
}
