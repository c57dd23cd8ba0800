import type { ComposeModel, ComposeService } from "../model.js";
import { capabilityName, hooksOf } from "../model.js";
import { isHarmlessDevice } from "../paths.js";
import type { Draft } from "../rule.js";

type Found = [entry: string, message: string];

const NAMESPACES = { pid: "process", ipc: "IPC", uts: "host name", userns_mode: "user", cgroup: "cgroup" } as const;

/** Capabilities that reach past a container's namespaces. NET_ADMIN, SYS_PTRACE and the like do not. */
export const HOST_CAPABILITIES =
  /^(ALL|SYS_(ADMIN|MODULE|RAWIO|TIME|BOOT)|DAC_READ_SEARCH|MAC_(ADMIN|OVERRIDE)|BPF|AUDIT_CONTROL)$/;

/** What no rewrite can make private. */
const HAZARDS: Record<string, (service: ComposeService, model: ComposeModel) => Found[]> = {
  privileged: (service) =>
    service.privileged || hooksOf(service).some((hook) => hook.privileged)
      ? [["privileged", "is privileged, which gives it the whole host"]]
      : [],
  network: ({ network_mode: mode, networks = {} }, model) => {
    const names = Object.keys(networks).map((key) => model.networks?.[key]?.name);
    if (mode === "host" || names.includes("host")) {
      return [["network_mode", "uses the host's network, where the live stack's ports are"]];
    }
    const own = mode === undefined || mode === "none" || mode.startsWith("service:");
    return own ? [] : [["network_mode", `joins the network of ${mode}, which is not the run's`]];
  },
  namespace: (service) =>
    Object.entries(NAMESPACES).flatMap(([attribute, kind]): Found[] => {
      const mode = service[attribute as keyof typeof NAMESPACES] ?? "";
      if (mode !== "host" && !mode.startsWith("container:")) return [];
      return [[attribute, `joins the ${kind} namespace of ${mode === "host" ? "the host" : mode}`]];
    }),
  "volumes-from": ({ volumes_from = [] }) =>
    volumes_from
      .filter((from) => from.startsWith("container:"))
      .map((from) => ["volumes_from", `mounts the volumes of ${from}, which is not the run's`]),
  capability: ({ cap_add = [], security_opt = [] }) => [
    ...cap_add
      .map(capabilityName)
      .filter((capability) => HOST_CAPABILITIES.test(capability))
      .map((capability): Found => [capability, `adds the capability ${capability}, which reaches the host's kernel`]),
    ...security_opt
      .filter((option) => /^systempaths[=:]unconfined$/.test(option))
      .map((): Found => ["systempaths", "can write to the host kernel's settings under /proc and /sys"]),
  ],
  device: ({ devices = [], device_cgroup_rules = [] }) => [
    ...devices
      .map((device) => (typeof device === "string" ? (device.split(":")[0] ?? "") : device.source))
      .filter((path) => path.startsWith("/") && !isHarmlessDevice(path))
      .map((path): Found => [path, `opens the host's device ${path}`]),
    ...device_cgroup_rules.slice(0, 1).map((): Found => ["device_cgroup_rules", "may open the host's devices"]),
  ],
  "engine-socket": ({ use_api_socket }) =>
    use_api_socket ? [["use_api_socket", "gets the engine's socket, which controls every container"]] : [],
  provider: ({ provider, models }) => {
    if (provider) return [["provider", `is made by the ${provider.type} plugin, outside the run's control`]];
    return models ? [["models", "configures the engine's model runner, which the live stack shares"]] : [];
  },
  build: ({ build }) => {
    if (build?.privileged || build?.entitlements?.length) return [["build", "is built with the host's privileges"]];
    const network = build?.network ?? "default";
    return ["default", "none"].includes(network) ? [] : [["build", `is built on the network ${network}`]];
  },
};

export function hostAccess(draft: Draft, facts: { build: boolean }): void {
  for (const [name, service] of draft.services) {
    for (const [rule, find] of Object.entries(HAZARDS)) {
      if (rule === "build" && !facts.build) continue;
      for (const [entry, message] of find(service, draft.model)) draft.refuse({ rule, service: name, entry, message });
    }
    if (service.cgroup_parent !== undefined) {
      draft.change("cgroup", name, `leaves the cgroup ${service.cgroup_parent}, whose limits the live stack shares`);
      delete service.cgroup_parent;
    }
  }
}
