import { type ComposeModel, type ComposeService, hooksOf } from "../model.js";
import type { Draft } from "../rule.js";

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** The attributes that have been weighed: each is harmless, or has a rule. Compose 5.5 has no others in these places. */
const KNOWN = {
  project: words("name version include services networks volumes configs secrets models"),
  service: words(`
    annotations attach blkio_config build cap_add cap_drop cgroup cgroup_parent command configs container_name cpu_count
    cpu_percent cpu_period cpu_quota cpu_rt_period cpu_rt_runtime cpu_shares cpus cpuset credential_spec depends_on
    deploy develop device_cgroup_rules devices dns dns_opt dns_search domainname entrypoint env_file environment expose
    extends external_links extra_hosts gpus group_add healthcheck hostname image init ipc isolation label_file labels
    links logging mac_address mem_limit mem_reservation mem_swappiness memswap_limit models network_mode networks
    oom_kill_disable oom_score_adj pid pids_limit platform ports post_start pre_start pre_stop privileged profiles
    provider pull_policy pull_refresh_after read_only restart runtime scale secrets security_opt shm_size stdin_open
    stop_grace_period stop_signal storage_opt sysctls tmpfs tty ulimits use_api_socket user userns_mode uts volumes
    volumes_from working_dir`),
  build: words(`
    additional_contexts args cache_from cache_to context dockerfile dockerfile_inline entitlements extra_hosts isolation
    labels network no_cache no_cache_filter platforms privileged provenance pull sbom secrets shm_size ssh tags target
    ulimits`),
  hook: words("command environment image per_replica privileged user working_dir"),
  mount: words("bind consistency image read_only source target tmpfs type volume"),
  mountType: words("bind image tmpfs volume"),
  mountOption: words("create_host_path labels mode nocopy propagation recursive selinux size subpath"),
  attachment: words(`
    aliases driver_opts gw_priority interface_name ipv4_address ipv6_address link_local_ips mac_address priority`),
  network: words("attachable driver driver_opts enable_ipv4 enable_ipv6 external internal ipam labels name"),
  volume: words("driver driver_opts external labels name"),
  file: words("content driver driver_opts environment external file labels name template_driver"),
};

/** A later Compose may have a new way to reach the host or the live stack, so what no rule has weighed is refused. */
export function unknownAttributes(draft: Draft): void {
  for (const [service, definition] of draft.services) {
    for (const entry of new Set(unknownIn(definition, draft.model))) {
      const message = `uses ${entry}, which this version of testenv does not know how to isolate`;
      draft.refuse({ rule: "unknown", service, entry, message });
    }
  }
}

function unknownIn(service: ComposeService, model: ComposeModel): string[] {
  const outside = (known: Set<string>, prefix: string, things: (object | null | undefined)[]): string[] =>
    things
      .flatMap((thing) => Object.keys(thing ?? {}))
      .filter((key) => !known.has(key) && !key.startsWith("x-"))
      .map((key) => prefix + key);
  const { build, volumes = [], networks = {} } = service;
  const options = volumes.flatMap(({ bind, volume, tmpfs, image }) => [bind, volume, tmpfs, image]);
  const named = volumes.map(({ source = "" }) => model.volumes?.[source]);
  const joined = Object.keys(networks).map((key) => model.networks?.[key]);
  const granted = (kind: "configs" | "secrets"): (object | undefined)[] =>
    (service[kind] ?? []).map(({ source }) => model[kind]?.[source]);
  return [
    ...outside(KNOWN.project, "", [model]),
    ...outside(KNOWN.service, "", [service]),
    ...outside(KNOWN.build, "build.", [build]),
    ...outside(KNOWN.hook, "hooks.", hooksOf(service)),
    ...volumes.flatMap(({ type }) => (KNOWN.mountType.has(type) ? [] : `volumes.type.${type}`)),
    ...outside(KNOWN.mount, "volumes.", volumes),
    ...outside(KNOWN.mountOption, "volumes.", options),
    ...outside(KNOWN.volume, "volumes.", named),
    ...outside(KNOWN.attachment, "networks.", Object.values(networks)),
    ...outside(KNOWN.network, "networks.", joined),
    ...outside(KNOWN.file, "configs.", granted("configs")),
    ...outside(KNOWN.file, "secrets.", granted("secrets")),
  ];
}
