import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { listed } from "../../../checks/finding.js";
import type { RunContext } from "../../../context.js";
import { replaceFile } from "../../../host/files.js";
import { fullTag } from "../../../isolation/foreign.js";
import type { Engine } from "../engine/engine.js";
import type { EngineEvent } from "../engine/events.js";
import { isNoteOn } from "../image-notes.js";
import { CONTAINER_ACTIONS, findDamage, findOwnExits } from "./damage.js";
import { gatherClues, liveClues } from "./find.js";
import { type LiveClues, livePart, liveProjects } from "./projects.js";
import type { ContainerSnapshot, Incident, Snapshot } from "./snapshot.js";
import { addDetail, commandDigest, resolveTags, takeSnapshot } from "./take-snapshot.js";

/** A command that was started in a container this shortly before it died may be what ended it. */
const CAUSING_NS = 10e9;

/** The live stack as the run first saw it. */
export interface Watched extends Snapshot {
  projects: string[];
}

/**
 * Watches the live stack from before the run's first step to its end. The first snapshot lists every Compose
 * project, since only the plan tells some of the live stack's names; just the live containers are inspected.
 * The snapshot and the incidents are written to the scratch folder, where a later process of the run takes them up.
 */
export class LiveWatch {
  /** An earlier process began the watch, so for a time nobody heard the events. */
  readonly resumed: boolean;
  /** Why the events stream ended early, if it did. */
  lost: Error | undefined;
  close: () => void = () => {};
  private snapshot: Snapshot | undefined;
  /** What git and the compose files add to `liveClues`. */
  private clues: LiveClues | undefined;
  private readonly incidents = new Set<string>();
  /** For each container, when each command was last started in it. */
  private readonly execs = new Map<string, Map<string, number>>();
  private readonly files: { snapshot: string; incidents: string };

  private constructor(
    private readonly context: RunContext,
    private readonly engine: Engine,
  ) {
    const { scratch } = context.place;
    this.files = { snapshot: join(scratch, "live-snapshot.json"), incidents: join(scratch, "live-incidents.ndjson") };
    this.resumed = existsSync(this.files.snapshot);
    if (this.resumed) this.snapshot = JSON.parse(readFileSync(this.files.snapshot, "utf8"));
    const earlier = existsSync(this.files.incidents) ? readFileSync(this.files.incidents, "utf8") : "";
    for (const line of earlier.split("\n").filter(Boolean)) this.incidents.add(line);
  }

  static async start(context: RunContext, engine: Engine): Promise<LiveWatch> {
    const watch = new LiveWatch(context, engine);
    watch.close = await engine.events.listen({
      onEvent: (event) => watch.note(event),
      onError: (error) => {
        watch.lost = error;
      },
    });
    try {
      watch.snapshot ??= await takeSnapshot(engine, context.signal);
      if (!(await watch.inspect(context.signal)) && !watch.resumed) watch.save();
      // Compose is read beside the run's first work. `widen` takes the answer, and reports a failure.
      void gatherClues(context, watch.first).catch(() => {});
      return watch;
    } catch (error) {
      watch.close();
      throw error;
    }
  }

  /** Every Compose project's things before the run. */
  get first(): Snapshot {
    return this.snapshot as Snapshot;
  }

  get watched(): Watched {
    // What was there before the run stays live, even if the launch goes on to use its project.
    const projects = liveProjects(this.first, { ...(this.clues ?? liveClues(this.context)), runProjects: [] });
    return { ...livePart(this.first, projects, this.context.loaded.manifest.live?.ignore ?? []), projects };
  }

  /** Takes in what has turned out to be live since the last call. */
  async widen(context: RunContext): Promise<void> {
    this.clues = await gatherClues(context, this.first);
    await this.inspect(context.signal);
  }

  /** Inspects the live containers that have not been yet. False when there were none. */
  private async inspect(signal: AbortSignal): Promise<boolean> {
    const { engine, first } = this;
    const added = this.watched.containers.filter(({ detail }) => !detail);
    if (added.length === 0) return false;
    const layers = added.map(async (container) => {
      container.layer = await engine.podman?.layer(container.id, { signal });
    });
    await Promise.all([addDetail(engine, added, signal), ...layers]);
    const tags = added.flatMap(({ detail }) => detail?.tag ?? []);
    first.tags = { ...(await resolveTags(engine, tags, signal)), ...first.tags };
    this.save();
    return true;
  }

  /**
   * All that has been done to the live stack so far, in words, and the containers that exited by themselves.
   * `doubts` are what may as well have been done to it as by it.
   */
  async review(context: RunContext): Promise<{ damage: string[]; ownExits: string[]; doubts: string[] }> {
    await this.widen(context);
    const { engine, watched } = this;
    const { signal } = context;
    if (watched.projects.length === 0) {
      // By the time of the answer, a stream of events that broke before has been noticed.
      (await engine.api.stream({ path: "/_ping", signal })).resume();
      return { damage: [], ownExits: [], doubts: [] };
    }
    const [now, tags, ...copies] = await Promise.all([
      takeSnapshot(engine, signal, watched.projects),
      resolveTags(engine, Object.keys(watched.tags), signal),
      ...watched.containers.map((container) => this.copiesInto(container, signal)),
    ]);
    const ids = new Set(watched.containers.map(({ id }) => id));
    const survivors = now.containers.filter(({ id }) => ids.has(id));
    await addDetail(engine, survivors, signal);
    await engine.events.caughtUp();
    const incidents = [...this.incidents].map((line): Incident => JSON.parse(line));
    const before = { ...watched, tags: this.tagsToJudge(now, tags, incidents) };
    const after = { ...now, tags };
    const ownExits = findOwnExits(before, after, incidents);
    const down = engine.podman?.hides.stops ? survivors.filter(({ status }) => status === "exited") : [];
    const doubts = ownExits
      .filter((name) => down.some((it) => it.name === name))
      .map((name) => `${name} exited, and Podman 4 does not tell whether it was stopped`);
    return { damage: findDamage(before, after, incidents), ownExits, doubts: [...doubts, ...copies.flat()] };
  }

  private async copiesInto({ id, name, layer }: ContainerSnapshot, signal: AbortSignal): Promise<string[]> {
    const paths = (layer && (await this.engine.podman?.copiedSince(id, layer, { signal }))) ?? [];
    const doubt = "and Podman does not tell whether that was copied in or the container unpacked it";
    return paths.length > 0 ? [`${name} got ${listed(paths)} from an archive, ${doubt}`] : [];
  }

  /** Less those that a run's guard has on note: it puts them back. Once it has, one that is still wrong counts. */
  private tagsToJudge(now: Snapshot, current: Snapshot["tags"], incidents: Incident[]): Snapshot["tags"] {
    const standing = [...this.first.volumes, ...now.volumes].map(({ name }) => name);
    const isExcused = (tag: string, image: string): boolean =>
      standing.some((volume) => isNoteOn(tag, volume)) ||
      (current[tag] === image && incidents.some(({ id }) => isNoteOn(tag, id)));
    return Object.fromEntries(Object.entries(this.watched.tags).filter(([tag, image]) => !isExcused(tag, image)));
  }

  private note(event: EngineEvent): void {
    const { Action: action, Actor, timeNano } = event;
    const about = { kind: "container", id: Actor.ID, action: "exec" } as const;
    const command = /^exec_start: (.*)/s.exec(action)?.[1];
    if (command !== undefined && this.concerns(about)) {
      const recent = [...(this.execs.get(Actor.ID) ?? [])].filter(([, at]) => timeNano - at < CAUSING_NS);
      this.execs.set(Actor.ID, new Map(recent).set(commandDigest(command), timeNano));
    }
    for (const [digest, at] of (action === "die" && this.execs.get(Actor.ID)) || []) {
      if (timeNano - at < CAUSING_NS) this.record({ ...about, about: digest });
    }
    const incident = incidentOf(event);
    if (incident && this.concerns(incident)) this.record(incident);
  }

  private record(incident: Incident): void {
    const line = JSON.stringify(incident);
    if (this.incidents.has(line)) return;
    this.incidents.add(line);
    try {
      appendFileSync(this.files.incidents, `${line}\n`);
    } catch {
      // Release has taken the scratch folder, so no later process will ask.
    }
  }

  /** What was made after the first snapshot cannot be the live stack's. */
  private concerns({ kind, id }: Incident): boolean {
    if (!this.snapshot || kind === "image") return true;
    if (kind === "volume") {
      const { volumes, tags } = this.snapshot;
      return volumes.some(({ name }) => name === id) || Object.keys(tags).some((tag) => isNoteOn(tag, id));
    }
    return this.snapshot.containers.some((container) => container.id === id);
  }

  private save(): void {
    replaceFile(this.files.snapshot, JSON.stringify(this.snapshot));
  }
}

function incidentOf({ Type, Action: action, Actor: { ID: id, Attributes } }: EngineEvent): Incident | undefined {
  if (Type === "container" && CONTAINER_ACTIONS.has(action)) {
    return { kind: Type, id, action, about: action === "die" ? Attributes.exitCode : undefined };
  }
  if (Type === "network" && Attributes.container) {
    return { kind: "container", id: Attributes.container, action, about: Attributes.name };
  }
  if (Type === "volume" && action === "destroy") return { kind: Type, id, action };
  if (Type === "image" && action === "tag") return { kind: Type, id, action, about: fullTag(Attributes.name ?? "") };
  return Type === "image" && action === "untag" ? { kind: Type, id, action } : undefined;
}
