/** Whose a thing is. `nobody`: it is in no Compose project and no run, as a job's service containers are. */
export type Owner =
  { is: "run" | "testenv" | "nobody" } | { is: "project"; name: string } | { is: "other-run"; slot: string };

export interface Thing {
  kind: "container" | "network" | "volume" | "image" | "path" | "port" | "project";
  name: string;
  owner: Owner;
  /** A buildx builder's container. */
  builder?: boolean;
}

export type Act = "change" | "start" | "enter" | "join" | "write";

/** Something that a call would do. */
export interface Need {
  act: Act;
  /** To stand before the thing in a message, such as `stop` or `run a command in`. */
  verb: string;
  thing: Thing;
  /** An entry of `share`, or a check of setup that the manifest can switch off, that allows it. */
  waivers?: string[];
  /** The way out, where the act's usual one does not apply. */
  instead?: string;
}

interface Rule {
  /** What may be done to things that are not the run's. */
  allows(thing: Thing): boolean;
  instead: string;
}

const isNobodys = ({ owner }: Thing): boolean => owner.is === "nobody";
const OWN_ONLY = "Act only on what the run made";

const RULES: Record<Act, Rule> = {
  change: { allows: () => false, instead: OWN_ONLY },
  start: { allows: (thing) => isNobodys(thing) && thing.builder === true, instead: OWN_ONLY },
  enter: { allows: isNobodys, instead: "Use the run's own container, as `docker compose exec SERVICE` does" },
  join: { allows: isNobodys, instead: "Use one of the run's own, with {slot} in its name" },
  write: { allows: isNobodys, instead: "Mount it read-only or use one of the run's own, with {slot} in its name" },
};

/** A call that the guard keeps from the engine. */
export class Refused extends Error {
  constructor(deed: string, why: string, instead?: string) {
    const wayOut = `${instead ? `${instead}, or put` : "Put"} \`isolate: false\` beside the command's \`run\``;
    super(`testenv refused to ${deed}: ${why}. ${wayOut}.`);
  }
}

/** Throws for the first need that is not allowed. `waived` holds the waivers that the manifest gives. */
export function enforce(needs: Need[], waived: ReadonlySet<string>): void {
  for (const { act, verb, thing, waivers = [], instead } of needs) {
    const rule = RULES[act];
    if (thing.owner.is === "run" || rule.allows(thing) || waivers.some((waiver) => waived.has(waiver))) continue;
    throw new Refused(`${verb} the ${thing.kind} ${thing.name}`, whose(thing), instead ?? rule.instead);
  }
}

function whose({ kind, owner }: Thing): string {
  if (owner.is === "other-run") return `it belongs to the run ${owner.slot}`;
  if (owner.is === "testenv") return "testenv needs it to clean up";
  if (owner.is !== "project" || kind === "project") return "it is not this run's";
  return `it belongs to ${owner.name}, not to this run`;
}
