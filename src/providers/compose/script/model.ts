import { isDeepStrictEqual } from "node:util";
import type { RunContext } from "../../../context.js";
import { routeHostNames } from "../../../egress/host-names/index.js";
import { behindRunningSidecar, startSidecar } from "../../../egress/start.js";
import type { SidecarWatch } from "../../../egress/watch.js";
import type { ComposeModel } from "../../../isolation/model.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import { publishing } from "../../../platforms/docker/engine/publishing.js";
import { noteRefusal } from "../../../platforms/guard.js";
import { refusalFailure } from "../../provider.js";
import { buildBases } from "../base-builds.js";
import { makeCopies } from "../copies.js";
import { type Isolated, isolateFully, newRefusals, type PlanInputs } from "../isolate.js";
import { launchModel, rolesOf } from "../launch-model.js";
import { publishedPort } from "../leases.js";
import { gatherGroundwork } from "../plan.js";
import { noteRenamed } from "../renamed.js";
import { resolveStack, sourceOf } from "../resolve.js";
import { assertEngineSees } from "../visible-binds.js";
import type { Request } from "./request.js";

const CREATING = ["up", "create", "run", "scale", "watch"];
/** No script turns this profile on. */
const IDLE = "testenv-idle";

type Version = Isolated & { inputs: PlanInputs };

export interface ScriptModel {
  model: ComposeModel;
  /** The flags and variables with which the launch feeds a model back to Compose. */
  flags: string[];
  variables: Record<string, string>;
}

/** Makes the models that scripts' commands act on, by the launch's own rules, and what their containers need. */
export class ScriptModels {
  /** Of a sidecar that a script needed before there was a launch. */
  private earlySidecar: SidecarWatch | undefined;

  constructor(private readonly run: RunContext) {}

  async modelFor(request: Request): Promise<ScriptModel> {
    const { verb, files, alone, envFiles, profiles, services } = request;
    // Not a copy: the context's signal changes in teardown.
    const context: RunContext = Object.assign(Object.create(this.run), { environment: () => request.env });
    const launched = await isolated(context, await gatherGroundwork(context));
    const { model, dormant } = launched.inputs;
    const starting = Object.keys(model.services).filter((name) => !dormant.includes(name));
    const asksMore = [...files, ...envFiles, ...profiles].length > 0 || services.some((it) => !starting.includes(it));
    // Named services alone would leave the rest of the model out.
    const rest = alone && services.length > 0 ? await resolveStack(context, { ...request, services: [] }) : undefined;
    const others = rest ? Object.keys(rest.model.services) : starting;
    const additions = { ...request, services: services.length > 0 ? [...others, ...services] : [] };
    const asked = asksMore
      ? await isolated(context, await gatherGroundwork(context, additions, launched.model))
      : launched;
    for (const { inputs, model } of new Set([launched, asked])) noteRenamed(context, inputs, model);

    const creates = CREATING.includes(verb);
    if (creates || verb === "build") {
      const refusals = newRefusals(context, asked.draft.refusals, asked.inputs.facts.workdir);
      for (const { message } of refusals) noteRefusal(context, `docker compose ${verb}: ${message}`);
      if (refusals.length > 0) throw refusalFailure(refusals);
      await buildBases(context, asked.inputs, asked.draft);
    }
    if (creates) await this.prepare(context, launched, asked);
    const base = creates ? await this.connect(context, launched) : launched;
    return {
      model: combine(base, asked === launched ? base : creates ? await this.connect(context, asked) : asked, request),
      flags: asked.inputs.cli.setting.flags ?? [],
      variables: sourceOf(context).variables,
    };
  }

  async close(): Promise<void> {
    await this.earlySidecar?.flush();
    this.earlySidecar?.close();
  }

  private get isBehindSidecar(): boolean {
    return this.run.loaded.manifest.phases.launch?.egress !== undefined;
  }

  /** Behind the launch's sidecar or routers. */
  private async connect(context: RunContext, version: Version): Promise<Version> {
    const { model, ports } = version;
    return {
      ...version,
      model: await (this.isBehindSidecar
        ? behindRunningSidecar(context, model)
        : routeHostNames(context, model, ports)),
    };
  }

  private async prepare(context: RunContext, launched: Version, asked: Version): Promise<void> {
    const { ledger } = context;
    const { facts } = asked.inputs;
    const all = [...asked.draft.binds, ...launched.draft.binds];
    const binds = [...new Map(all.map((bind) => [bind.source, bind])).values()];
    await assertEngineSees(context, asked.draft, facts);
    await makeCopies(context, facts, binds);

    if (this.isBehindSidecar && ledger.record.layout === undefined) {
      this.earlySidecar ??= (await startSidecar(context, launched.model, launched.ports)).watch;
    }
    const { dial } = await publishing(await engineOf(context), context.environment());
    ledger.update((record) => {
      record.scriptServices ??= {};
      for (const service of Object.keys(asked.model.services)) {
        const ports = asked.ports.filter((it) => it.service === service).map((it) => publishedPort(it, dial));
        record.scriptServices[service] = { provider: "compose", ports };
      }
    });
  }
}

async function isolated(context: RunContext, inputs: PlanInputs): Promise<Version> {
  return { ...(await isolateFully(context, inputs)), inputs };
}

/**
 * Compose recreates a container whose settings differ at all, and the rules write some that depend on the other
 * services. So a service that the script's files leave as it was gets the launch's settings, to the letter.
 */
function combine(launched: Version, asked: Version, { verb, services: named }: Request): ComposeModel {
  const before = launchModel(launched.model, rolesOf(launched.inputs)).model;
  const { model: now, dormant } = launchModel(asked.model, rolesOf(asked.inputs));
  const needed = Object.values(now.services).flatMap(({ depends_on = {} }) => Object.keys(depends_on));
  const services = Object.keys(now.services).map((name) => {
    const written = ({ inputs }: Version): unknown => inputs.model.services[name];
    const [{ model }, created] = isDeepStrictEqual(written(launched), written(asked))
      ? [launched, before]
      : [asked, now];
    const { labels, pull_policy } = created.services[name] ?? {};
    // The tag may hold the launch's build, of another target or with other arguments.
    const [launchBuild, build] = [launched, asked].map(({ inputs }) => inputs.model.services[name]?.build);
    const isOtherBuild = launchBuild && model.services[name]?.build && !isDeepStrictEqual(launchBuild, build);
    const service = { ...model.services[name], labels, pull_policy: isOtherBuild ? "build" : pull_policy };
    // The container that `service:` copies for its one-offs is neither started nor taken for an orphan.
    const isIdle = dormant.has(name) && verb !== "down" && !named.includes(name) && !needed.includes(name);
    return [name, isIdle ? { ...service, profiles: [IDLE] } : service];
  });
  return {
    ...now,
    services: Object.fromEntries(services),
    networks: { ...now.networks, ...before.networks, ...external(now) },
    volumes: { ...before.volumes, ...now.volumes },
  };
}

/** The networks that the run made itself, for a sidecar or a router. */
function external({ networks = {} }: ComposeModel): ComposeModel["networks"] {
  return Object.fromEntries(Object.entries(networks).filter(([, network]) => network.external));
}
