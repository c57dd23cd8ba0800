// Stacks that between them use every attribute of the Compose specification that testenv starts. Each is
// { name, compose, files?, env?, quick?, needs?, only?, pulls?, purposely? }:
//   quick      the test suite runs it too
//   needs      an attribute that older versions of Compose lack
//   only       the services to start
//   pulls      images that only the registry has
//   purposely  the differences that isolation makes in this stack, as patterns of `service path`. Each must occur

const idle = { command: ["sleep", "600"], stop_grace_period: "0s" };
const box = (more) => ({ image: "testbox:1", ...idle, ...more });
const built = (build, more) => ({ build, ...idle, ...more });
const sh = (script) => ["sh", "-c", script];
const healthcheck = { test: "true", interval: "1s" };
const device = (rate) => [{ path: "${BLOCK_DEVICE}", rate }];
const rollout = {
  parallelism: 0,
  delay: "1s",
  failure_action: "pause",
  monitor: "1s",
  max_failure_ratio: 0.5,
  order: "start-first",
};
const hook = (file) => ({
  command: sh(`echo "$$(id -u) $$PWD $$WORD" >> ${file}`),
  user: "0",
  working_dir: "/www",
  environment: { WORD: "a$$b" },
  privileged: false,
});

export const STACKS = [
  {
    name: "settings",
    purposely: [/Labels\.traefik\.http/],
    quick: true,
    env: { FROM_SHELL: "sh$ell ${NOT}", EMPTY: "", TOKEN_TEXT: "to$ken" },
    files: {
      "one.env": "A='lit$eral'\nB=\"two\\nlines\"\n",
      "raw.env": 'RAW="$kept"\n',
      "app.labels": "from.file=a$$b\ntraefik.http.routers.a.rule=Host(`a`)\nx-from-file=1\n",
      "secret.txt": "file secret\n",
      "do$llar/file": "dollar\n",
      "base.yaml": { services: { base: box({ environment: { INHERITED: "$$1" } }) } },
      "part/compose.yaml": { services: { included: box({ environment: { PART: "${PART}" } }) } },
      "part/part.env": "PART=part\n",
    },
    compose: {
      version: "3.9",
      "x-shared": { text: "$$HOME ${FROM_SHELL}" },
      include: [{ path: "part/compose.yaml", env_file: "part/part.env", project_directory: "part" }],
      services: {
        texts: {
          extends: { file: "base.yaml", service: "base" },
          "x-note": "$$",
          annotations: { note: "$$x" },
          attach: false,
          domainname: "example.test",
          hostname: "texts",
          entrypoint: ["env", "--"],
          environment: { FROM_SHELL: null, UNSET: null, EMPTY: null, ZERO: 0, NO: "false", "x-y": "1", K$Y: "$$$$" },
          env_file: ["one.env", { path: "raw.env", format: "raw" }, { path: "absent.env", required: false }],
          labels: { empty: "", a$b: "$${c}", "x-label": "1" },
          label_file: "app.labels",
          user: "1234:1234",
          group_add: [0, "77"],
          working_dir: "/www",
          stdin_open: true,
          tty: true,
          init: true,
          stop_signal: "SIGUSR1",
          dns: "192.0.2.1",
          dns_opt: ["ndots:0"],
          dns_search: "example.test",
          extra_hosts: { four: ["192.0.2.7", "192.0.2.8"], six: "::1" },
          expose: [81, "82-83/udp"],
          logging: { driver: "json-file", options: { "max-size": "1m" } },
          healthcheck: { ...healthcheck, timeout: "3s", retries: 2, start_period: "1s", start_interval: "1s" },
          secrets: ["file", { source: "variable", target: "/seen/token", uid: "1234", gid: "77", mode: "0440" }],
          configs: [
            { source: "inline", target: "/seen/inline", uid: "1234", gid: "0", mode: "0400" },
            { source: "variable", target: "/seen/variable" },
            { source: "file", target: "/seen/file" },
          ],
          post_start: [hook("/seen/hook")],
          pre_stop: [hook("/seen/hook")],
        },
        zeros: box({
          entrypoint: [],
          init: false,
          read_only: false,
          privileged: false,
          ulimits: { core: 0, memlock: { soft: 0, hard: 4096 }, nice: { soft: 0, hard: 0 }, nofile: 512 },
          mem_swappiness: -1,
          oom_score_adj: 0,
          pids_limit: -1,
          cpus: 0,
          healthcheck: { disable: true },
          restart: "no",
          sysctls: { "net.ipv4.ip_unprivileged_port_start": 0 },
          depends_on: {
            texts: { condition: "service_healthy", restart: true },
            off: { condition: "service_started", required: false },
          },
          volumes: [
            "./do$$llar:/seen/dollar:ro",
            { type: "bind", source: "./do$$llar", target: "/seen/strict", bind: { create_host_path: false } },
            { type: "tmpfs", target: "/memory", tmpfs: { size: 0, mode: 0 } },
          ],
        }),
        limits: box({
          blkio_config: {
            device_read_bps: device("10mb"),
            device_write_bps: device(20_000_000),
            device_read_iops: device(1000),
            device_write_iops: device(2000),
          },
          cap_add: ["NET_ADMIN"],
          cap_drop: ["CHOWN"],
          cgroup: "private",
          cpu_period: 50_000,
          cpu_quota: 40_000,
          cpu_shares: 512,
          cpuset: "0",
          devices: ["/dev/null:/dev/nothing:r", { source: "/dev/zero", target: "/dev/zeros", permissions: "rw" }],
          ipc: "shareable",
          isolation: "default",
          mem_limit: "64m",
          mem_reservation: "32m",
          memswap_limit: -1,
          oom_kill_disable: false,
          oom_score_adj: 100,
          pull_policy: "never",
          read_only: true,
          restart: "on-failure:3",
          runtime: "runc",
          security_opt: ["no-new-privileges:true"],
          shm_size: "8m",
          tmpfs: ["/tmp:size=1m"],
        }),
        off: box({ profiles: ["off"] }),
      },
      secrets: { file: { file: "secret.txt", labels: { a: "b" } }, variable: { environment: "TOKEN_TEXT" } },
      configs: {
        inline: { content: "$$HOME ${FROM_SHELL}\n", labels: { a: "b" } },
        variable: { environment: "FROM_SHELL" },
        file: { file: "secret.txt", name: "named" },
      },
    },
  },
  {
    name: "builds",
    quick: true,
    only: ["app"],
    env: { FROM_SHELL: "sh$ell", TOKEN_TEXT: "to$ken" },
    files: {
      "base/Dockerfile": "FROM testbox:1\nRUN mkdir /seen && echo base >/seen/base\n",
      "extra/file": "extra\n",
      "app/Other.Dockerfile": [
        "FROM base AS wanted",
        "ARG FROM_SHELL EMPTY=default UNSET=default",
        "COPY --from=extra file /seen/",
        "RUN --mount=type=secret,id=token --mount=type=ssh,id=key,required=true \\",
        '  (echo "$FROM_SHELL,$EMPTY,$UNSET"; md5sum </run/secrets/token; ulimit -c; grep pinned /etc/hosts) >/seen/build',
        "FROM wanted",
        "RUN false",
      ].join("\n"),
    },
    compose: {
      services: {
        base: { build: "base", depends_on: ["unwanted"] },
        unwanted: box(),
        app: built({
          context: "app",
          dockerfile: "Other.Dockerfile",
          target: "wanted",
          additional_contexts: { base: "service:base", extra: "extra" },
          args: { FROM_SHELL: null, EMPTY: "", UNSET: null },
          platforms: ["linux/amd64", "linux/arm64"],
          ssh: ["key=${SSH_KEY}"],
          secrets: [{ source: "variable", target: "token", uid: "0", gid: "0", mode: "0400" }],
          ulimits: { core: 0, memlock: { soft: 0, hard: 4096 } },
          extra_hosts: ["pinned=192.0.2.9"],
          labels: { built: "$$yes" },
          network: "none",
          no_cache: true,
          shm_size: "8m",
          privileged: false,
        }),
      },
      secrets: { variable: { environment: "TOKEN_TEXT" } },
    },
  },
  {
    name: "inline-build",
    compose: {
      services: {
        app: built(
          {
            dockerfile_inline: "FROM testbox:1\nARG A=1\nRUN mkdir /seen && echo $$A >/seen/a\n",
            tags: ["parity-extra:1"],
            cache_from: ["type=local,src=absent"],
            cache_to: ["type=inline"],
            isolation: "default",
            provenance: false,
            sbom: false,
            pull: false,
          },
          { image: "parity-app:1", pull_policy: "build", platform: "linux/${ARCHITECTURE}" },
        ),
      },
    },
  },
  {
    name: "wiring",
    files: { "shared/file": "shared\n", "shared/deep/file": "deep\n" },
    compose: {
      name: "parity-wiring",
      services: {
        fill: box({ command: sh("mkdir -p /v/part; echo part >/v/part/file"), volumes: ["data:/v"] }),
        main: box({
          ipc: "shareable",
          depends_on: { fill: { condition: "service_completed_successfully" } },
          networks: {
            front: {
              aliases: ["alias"],
              priority: 10,
              gw_priority: 5,
              interface_name: "front0",
              mac_address: "02:42:ac:11:00:09",
              link_local_ips: ["169.254.8.8"],
              driver_opts: { "com.docker.network.endpoint.sysctls": "net.ipv4.conf.IFNAME.log_martians=1" },
            },
            back: {},
          },
          volumes: [
            "/anonymous",
            { type: "volume", source: "data", target: "/seen/part", volume: { subpath: "part", nocopy: true } },
            { type: "volume", source: "memory", target: "/memory", volume: { labels: { a: "b" } } },
            { type: "tmpfs", target: "/small", tmpfs: { size: "1m", mode: 0o1770 } },
            {
              type: "bind",
              source: "shared",
              target: "/seen/shared",
              read_only: true,
              consistency: "cached",
              bind: { propagation: "rprivate", recursive: "disabled" },
            },
            { type: "bind", source: "shared/deep", target: "/seen/deep", read_only: true, bind: { selinux: "z" } },
            "./made:/made",
          ],
          develop: {
            watch: [
              { path: "shared", action: "sync+exec", target: "/x", ignore: ["a"], include: ["b"], exec: hook("/x") },
              { path: "shared", action: "sync", target: "/y", initial_sync: true },
            ],
          },
        }),
        sidecar: box({
          network_mode: "service:main",
          pid: "service:main",
          ipc: "service:main",
          volumes_from: ["fill:ro"],
          post_start: [{ command: sh("mkdir -p /seen; ls /sys/class/net | grep -c . >/seen/links") }],
        }),
        linked: box({ links: ["main:other"], networks: ["front"], mac_address: "02:42:ac:11:00:0a" }),
        apart: box({ network_mode: "none", scale: 2 }),
        none: box({ scale: 0 }),
        deployed: box({
          deploy: {
            mode: "replicated",
            replicas: 2,
            endpoint_mode: "vip",
            labels: { a: "b" },
            placement: { constraints: ["node.role==manager"], preferences: [{ spread: "a" }] },
            resources: {
              limits: { cpus: "0.5", memory: "64m", pids: 50 },
              reservations: { cpus: "0.1", memory: "16m" },
            },
            restart_policy: { condition: "on-failure", delay: "1s", max_attempts: 0, window: "5s" },
          },
        }),
      },
      networks: {
        front: {
          driver: "bridge",
          attachable: true,
          enable_ipv4: true,
          enable_ipv6: false,
          labels: { a: "$$b" },
          driver_opts: {
            "com.docker.network.driver.mtu": 1400,
            "com.docker.network.container_iface_prefix": "net",
          },
        },
        back: { internal: true },
      },
      volumes: {
        data: { labels: { a: "b" }, driver: "local" },
        memory: { driver_opts: { type: "tmpfs", device: "tmpfs", o: "size=1m" } },
      },
    },
  },
  {
    name: "isolated",
    purposely: [
      /^\S+ (HostConfig\.(PortBindings|RestartPolicy|CgroupParent|Links)|networks\.\S+\.(Aliases|IPAMConfig|Links))/,
    ],
    compose: {
      services: {
        app: box({
          container_name: "parity-fixed",
          cgroup_parent: "/test-engine/parity",
          restart: "always",
          pull_policy: "missing",
          pull_refresh_after: "1h",
          ports: [
            { name: "web", target: 80, published: "18080", host_ip: "127.0.0.1", protocol: "tcp", mode: "host" },
            { target: 81, app_protocol: "http" },
          ],
          networks: { fixed: { ipv4_address: "10.33.7.5" }, six: { ipv6_address: "fc33::5" } },
        }),
        other: box({ external_links: ["parity-fixed:db"], networks: ["fixed"], depends_on: ["app"] }),
      },
      networks: {
        six: { enable_ipv6: true, ipam: { config: [{ subnet: "fc33::/64" }] } },
        fixed: {
          ipam: {
            driver: "default",
            options: {},
            config: [
              {
                subnet: "10.33.7.0/24",
                gateway: "10.33.7.254",
                ip_range: "10.33.7.128/26",
                aux_addresses: { spare: "10.33.7.9" },
              },
            ],
          },
        },
      },
    },
  },
  {
    name: "image-mount",
    pulls: ["mounted"],
    compose: {
      services: {
        app: built(
          { dockerfile_inline: "FROM testbox:1" },
          {
            volumes: [
              { type: "image", source: "${REGISTRY}/mounted:1", target: "/seen/www", image: { subpath: "www" } },
            ],
          },
        ),
      },
    },
  },
  {
    name: "init-containers",
    needs: "services.*.pre_start",
    pulls: ["hook", "second"],
    compose: {
      services: {
        db: box({ command: "httpd -f -p 80 -h /www" }),
        app: built(
          { dockerfile_inline: "FROM testbox:1 AS one\nRUN echo built >/version", no_cache_filter: ["one"] },
          {
            depends_on: ["db"],
            environment: { OWN: "own" },
            volumes: ["seen:/seen"],
            pre_start: [
              { ...hook("/seen/hook"), image: "${REGISTRY}/hook:1", per_replica: false },
              {
                command: sh(
                  "(cat /version; echo $$OWN; nslookup db >/dev/null; ping -c1 db >/dev/null; echo $$?) >/seen/own",
                ),
              },
            ],
          },
        ),
        plain: box({ pre_start: [{ image: "${REGISTRY}/second:1", command: "true" }] }),
        none: box({ scale: 0, volumes: ["seen:/seen"], pre_start: [{ command: "touch /seen/never" }] }),
      },
      volumes: { seen: {} },
    },
  },
];

/** What cannot be made private, with the word that the refusal must have. */
export const REFUSED = {
  services: {
    privileged: box({ privileged: true }),
    network_mode: box({ network_mode: "host" }),
    pid: box({ pid: "host" }),
    uts: box({ uts: "host" }),
    userns_mode: box({ userns_mode: "host" }),
    device_cgroup_rules: box({ device_cgroup_rules: ["b 8:* rmw"] }),
    use_api_socket: box({ use_api_socket: true }),
    build: built({ dockerfile_inline: "FROM testbox:1", entitlements: ["network.host"] }),
    provider: { provider: { type: "absent", options: { a: "b" } } },
    models: box({ models: { small: { endpoint_var: "URL", model_var: "MODEL" } } }),
  },
  models: { small: { name: "small", model: "small", context_size: 1, runtime_flags: ["-v"] } },
};

/** What isolation replaces, as test/isolation checks; or what Compose itself refuses outside Swarm. */
export const REPLACED = /^(networks|volumes)\.\*\.(name|external)|^(configs|secrets)\.\*\.external/;

/**
 * These need hardware, a kernel setting, Windows or Swarm, so no container is started with them. What is checked is
 * that Compose reads the same from testenv's model as from the file.
 */
export const UNSTARTED = {
  services: {
    app: box({
      blkio_config: { weight: 300, weight_device: [{ path: "/dev/sda", weight: 400 }] },
      cpu_count: 1,
      cpu_percent: 50,
      cpu_rt_period: 1000,
      cpu_rt_runtime: 400,
      credential_spec: { file: "spec.json", config: "templated", registry: "key" },
      gpus: [{ driver: "nvidia", count: "all", capabilities: ["gpu"], options: { a: "b" } }, { device_ids: ["0"] }],
      storage_opt: { size: "1G" },
      deploy: {
        placement: { max_replicas_per_node: 1 },
        update_config: rollout,
        rollback_config: rollout,
        resources: {
          reservations: {
            devices: [
              { driver: "nvidia", count: "all", capabilities: ["gpu"], options: { a: "b" } },
              { capabilities: ["gpu"], device_ids: ["0"] },
              { capabilities: ["gpu"], count: 0 },
            ],
            generic_resources: [{ discrete_resource_spec: { kind: "a", value: 1 } }],
          },
        },
      },
      secrets: ["driven"],
      configs: ["templated"],
    }),
  },
  secrets: {
    driven: { file: "compose.yaml", name: "n", driver: "d", driver_opts: { a: "b" }, template_driver: "golang" },
  },
  configs: { templated: { file: "compose.yaml", template_driver: "golang" } },
};
