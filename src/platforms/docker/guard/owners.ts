import type { RunContext } from "../../../context.js";
import {
  CHECKPOINT_ROLE,
  COMPOSE_PROJECT,
  commandLabel,
  PROJECT_LABEL,
  ROLE_LABEL,
  SLOT_LABEL,
} from "../../../isolation/labels.js";
import { randomName } from "../../../ownership/record.js";
import { sharedHazards } from "../../../providers/declarations.js";
import { recordEngineUse, usesEngine } from "../connection.js";
import type { Container, ContainerSummary, Labels } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import type { Network } from "../engine/networks.js";
import type { Volume } from "../engine/volumes.js";
import { gatherClues } from "../live/find.js";
import { readOwnStack } from "../live/own-stack.js";
import { fixedNames, liveProjects } from "../live/projects.js";
import { mark } from "../marker.js";
import { carriesRunsLabel, hasOwnLabels, recordedVolumes } from "../owned.js";
import { enforce, type Need, type Owner, type Thing } from "./policy.js";

const RUN: Owner = { is: "run" };
const NOBODY: Owner = { is: "nobody" };
const PREDEFINED_NETWORKS = ["bridge", "host", "none", "podman"];

/** Finds out from the engine whose things are, and holds calls to the policy. */
export class Owners {
  private claiming: Promise<void> | undefined;
  private readonly waived: Set<string>;

  constructor(
    private readonly context: RunContext,
    private readonly engine: Engine,
  ) {
    const { setup } = context.loaded.manifest.phases;
    const off = Object.entries(setup?.isolationChecks ?? {}).flatMap(([check, on]) => (on === false ? [check] : []));
    this.waived = new Set([...off, ...sharedHazards(context.loaded)]);
  }

  require(...needs: Need[]): void {
    enforce(needs, this.waived);
  }

  waives(waivers: string[]): boolean {
    return waivers.some((waiver) => this.waived.has(waiver));
  }

  /** Release and sweep look on the engine only for a run that has claimed it, and one with no stack has not. */
  claimEngine(): Promise<void> {
    this.claiming ??= this.claim();
    return this.claiming;
  }

  /** These labels and the run's. A slot among them stays: the command may be testenv itself. */
  label(labels: Labels = {}): Labels {
    // A value of its own each time, so that it cannot be taken for one that an image passed on.
    return { ...this.context.labels, ...labels, [commandLabel(this.context.place.slot)]: randomName(8) };
  }

  async container({ Name, Image, Config: { Labels } }: Container): Promise<Thing> {
    const name = Name.slice(1);
    const claimed = this.byLabels(Labels);
    const isInherited =
      claimed === RUN && !(await hasOwnLabels(this.engine, this.context.ledger.record, { Labels, ImageID: Image }));
    const owner = isInherited ? NOBODY : claimed;
    return { kind: "container", name, owner, builder: name.startsWith("buildx_buildkit_") };
  }

  ofContainer({ Labels }: Pick<ContainerSummary, "Id" | "Labels">): Owner {
    return this.byLabels(Labels);
  }

  async network({ Id, Name, Labels }: Network): Promise<Thing> {
    const owner = this.byLabels(Labels);
    const isOpen = owner.is !== "nobody" || PREDEFINED_NETWORKS.includes(Name);
    return { kind: "network", name: Name, owner: isOpen ? owner : await this.byUsers({ network: [Name, Id] }) };
  }

  async volume({ Name, Labels }: Volume): Promise<Thing> {
    const { ledger, place } = this.context;
    const thing = (owner: Owner): Thing => ({ kind: "volume", name: Name, owner });
    if (Labels?.[ROLE_LABEL] && Labels[SLOT_LABEL] === place.slot) return thing({ is: "testenv" });
    const owner = recordedVolumes(ledger.record).includes(Name) ? RUN : this.byLabels(Labels);
    if (owner.is !== "nobody") return thing(owner);
    const user = await this.byUsers({ volume: [Name] });
    if (user.is !== "nobody") return thing(user);
    // While the live stack is down, only its files tell that an external volume is its own.
    const model = await readOwnStack(this.context);
    return thing(
      model && fixedNames(model).volumes.some(({ name }) => name === Name) ? projectOwner(model.name) : user,
    );
  }

  /** What making something with these labels needs: a Compose project has to be the run's, or new. */
  async membership(labels: Labels = {}): Promise<Need[]> {
    const name = labels[COMPOSE_PROJECT];
    if (!name || this.context.ledger.record.projects.includes(name)) return [];
    return [{ act: "join", verb: "add to", thing: { kind: "project", name, owner: await this.ofProject(name) } }];
  }

  private async ofProject(name: string): Promise<Owner> {
    const { containers, networks, volumes } = this.engine;
    const members = { label: [`${COMPOSE_PROJECT}=${name}`] };
    const [running, ...others] = await Promise.all([
      containers.list(members),
      networks.list(members),
      volumes.list(members),
      volumes.list({ label: [`${PROJECT_LABEL}=${name}`] }),
    ]);
    const owners = [
      ...running.map((it) => this.ofContainer(it)),
      ...others.flat().map((it) => this.byLabels(it.Labels)),
    ];
    if (owners.length > 0) return owners.find(({ is }) => is !== "run") ?? RUN;
    // A live stack that is down may have left nothing on the engine.
    const imagined = { containers: [], networks: [{ id: "", name: "", project: name }], volumes: [], tags: {} };
    return liveProjects(imagined, await gatherClues(this.context, imagined)).includes(name) ? projectOwner(name) : RUN;
  }

  byLabels(labels: Labels | null): Owner {
    if (carriesRunsLabel(this.context.ledger.record, labels)) return RUN;
    if (labels?.[ROLE_LABEL] === CHECKPOINT_ROLE) return { is: "project", name: "testenv's checkpoints" };
    const { [SLOT_LABEL]: slot, [COMPOSE_PROJECT]: project } = labels ?? {};
    return slot ? { is: "other-run", slot } : project ? projectOwner(project) : NOBODY;
  }

  /** An external network or volume has no label, and is the project's whose containers use it. */
  private async byUsers(filter: Record<string, string[]>): Promise<Owner> {
    const users = (await this.engine.containers.list(filter)).map((user) => this.ofContainer(user));
    // Runs may share what is nobody's, such as a cache.
    return users.find(({ is }) => is === "project") ?? NOBODY;
  }

  private async claim(): Promise<void> {
    const { ledger, place } = this.context;
    if (usesEngine(ledger.record)) return;
    const taken = new Error(`the slot ${place.slot} is in use on the engine: choose another`);
    if ((await this.engine.volumes.list({ label: [`${SLOT_LABEL}=${place.slot}`] })).length > 0) throw taken;
    recordEngineUse(ledger);
    if (await mark(this.engine, ledger.record, place.project)) return;
    recordEngineUse(ledger, false);
    throw taken;
  }
}

function projectOwner(name: string): Owner {
  return { is: "project", name: `the Compose project ${name}` };
}
