import type { RunInfo } from "../context.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import { EvidenceFolder } from "./evidence/store.js";

/** Actions that run in order on one stack. */
export interface Group {
  actions: Action[];
  /** They start from the data as it stood once ready. */
  resets: boolean;
}

export function resets({ phases }: Manifest, action: Action): boolean {
  return action.needsStack !== false && (action.reset ?? phases.test.reset === "each");
}

/**
 * An action that resets is grouped with those after it in the manifest that do not, since they go on from its data.
 * So what an action finds does not depend on which others were selected from other groups, or on its worker.
 */
export function groupsOf(manifest: Manifest, selected: Action[]): Group[] {
  const leaders = new Map<Action, Action>();
  let leader: Action | undefined;
  for (const action of manifest.phases.test.actions) {
    if (resets(manifest, action)) leader = action;
    if (leader) leaders.set(action, leader);
  }
  const byLeader = new Map<Action | undefined, Action[]>();
  for (const action of selected) {
    const members = byLeader.get(leaders.get(action)) ?? [];
    byLeader.set(leaders.get(action), members);
    members.push(action);
  }
  const groups = [...byLeader].map(([first, actions]) => ({
    actions,
    resets: first !== undefined && actions.some(({ skip, needsStack }) => skip === undefined && needsStack !== false),
  }));
  return groups.some((group) => group.resets) ? groups : selected.map((it) => ({ actions: [it], resets: false }));
}

/** What the workers of one run share. Each takes the next group when it is free. */
export class ActionQueue {
  readonly groups: IterableIterator<Group>;
  readonly resetsFirst: boolean;
  readonly resetsAny: boolean;
  readonly evidence: EvidenceFolder;
  /** Why the rest do not run. */
  stopped: string | undefined;

  constructor({ loaded, place }: RunInfo, actions: Action[]) {
    const groups = groupsOf(loaded.manifest, actions);
    this.groups = groups.values();
    this.resetsFirst = groups[0]?.resets === true;
    this.resetsAny = groups.some((group) => group.resets);
    this.evidence = new EvidenceFolder(place.folder);
  }
}
