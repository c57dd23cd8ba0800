import type { RunContext } from "../../context.js";
import { type ComposeModel, literal, replicasOf } from "../../isolation/model.js";
import { tagsOf } from "../../isolation/rules/images.js";
import type { Renamed } from "../../ownership/record.js";
import type { PlanInputs } from "./isolate.js";

/** Puts on record what the copy calls the things that scripts know by the compose files' names. */
export function noteRenamed({ ledger }: RunContext, { model, ownProject }: PlanInputs, copy: ComposeModel): void {
  const found: Required<Renamed> = { containers: {}, networks: {}, volumes: {}, images: {} };
  for (const project of [ownProject ?? [], ledger.record.scriptProjects?.names ?? []].flat()) {
    for (const [name, service] of Object.entries(model.services)) {
      const { image, build } = copy.services[name] ?? {};
      for (const tag of build && image ? tagsOf(name, service, project) : [])
        found.images[literal(tag)] ??= image ?? "";
      if (service.container_name) found.containers[service.container_name] = `${copy.name}-${name}-1`;
      for (let replica = 1; replica <= replicasOf(service); replica++) {
        for (const joint of "-_")
          found.containers[[project, name, replica].join(joint)] = `${copy.name}-${name}-${replica}`;
      }
    }
    for (const kind of ["networks", "volumes"] as const) {
      for (const [key, { name }] of Object.entries(model[kind] ?? {})) {
        const own = `${copy.name}_${key}`;
        if (copy[kind]?.[key]?.name === own) found[kind][name && name !== own ? name : `${project}_${key}`] = own;
      }
    }
  }
  ledger.update((record) => {
    record.renamed ??= {};
    for (const kind of Object.keys(found) as (keyof Renamed)[])
      record.renamed[kind] = { ...found[kind], ...record.renamed[kind] };
  });
}
