import { describe, expect, test } from "vitest";
import { isolated, resolved } from "../support/model.js";

describe("names", () => {
  test("a container_name goes, and stays as an alias on each network", () => {
    const { services } = isolated(`
      services:
        db: { image: x, container_name: shop-db, networks: { a: { aliases: [sql] }, b: {} } }
      networks: { a: {}, b: {} }`);
    expect(services.db.container_name).toBeUndefined();
    expect(services.db.networks).toEqual({ a: { aliases: ["sql", "shop-db"] }, b: { aliases: ["shop-db"] } });
  });

  test("the name that Compose gives the live container is an alias when something dials it", () => {
    const { services } = isolated(`services: { db: { image: x }, api: { image: x, environment: { DB: live-db-1 } } }`);
    expect(services.db.networks.default.aliases).toEqual(["live-db-1"]);
    expect(services.api.networks.default).toBeNull();
  });

  test("references to the stack's own containers by name follow the run's", () => {
    const { services, refusals, warnings } = isolated(`
      services:
        vpn: { image: x, container_name: gate }
        app: { image: x, network_mode: "container:gate", pid: "container:gate", volumes_from: ["container:gate:ro"] }
        web: { image: x, external_links: ["gate:tunnel", "billing"] }`);
    expect(refusals).toEqual([]);
    expect(services.app).toMatchObject({ network_mode: "service:vpn", pid: "service:vpn", volumes_from: ["vpn:ro"] });
    expect(Object.keys(services.app.depends_on)).toEqual(["vpn"]);
    expect(services.vpn.networks.default.aliases).toEqual(["tunnel", "gate"]);
    expect(services.web.external_links).toBeUndefined();
    expect(warnings).toEqual(["the link to billing is dropped: that container is not the run's"]);
  });
});

describe("volumes and networks", () => {
  test("named, external, bound and remote volumes become private and empty; one in memory stays so", () => {
    const { volumes } = isolated(`
      services: { db: { image: x, volumes: [named:/a, outer:/b, bound:/c, nfs:/d, plugin:/e, ram:/f] } }
      volumes:
        named: { name: pgdata }
        outer: { external: true }
        bound: { driver_opts: { type: none, o: bind, device: /srv/data } }
        nfs: { driver_opts: { type: nfs, o: addr=nas, device: ":/export" } }
        plugin: { driver: rexray }
        ram: { driver_opts: { type: tmpfs, device: tmpfs } }`);
    const labels = { "dev.testenv.slot": "slot" };
    for (const key of ["named", "outer", "bound", "nfs", "plugin"]) {
      expect(volumes[key]).toEqual({ name: `run_${key}`, labels });
    }
    expect(volumes.ram.driver_opts).toEqual({ type: "tmpfs", device: "tmpfs" });
  });

  test("two keys for one volume or network stay one", () => {
    const { services, volumes, networks } = isolated(`
      services:
        a: { image: x, volumes: [one:/a], networks: [front] }
        b: { image: x, volumes: [two:/a], networks: [proxy] }
      volumes: { one: { name: data }, two: { name: data } }
      networks: { front: { name: web }, proxy: { name: web, external: true } }`);
    expect([Object.keys(volumes), Object.keys(networks)]).toEqual([["one"], ["front"]]);
    expect([services.b.volumes[0].source, Object.keys(services.b.networks)]).toEqual(["one", ["front"]]);
  });

  test("external, macvlan and named-bridge networks become private bridges, as does the engine's default one", () => {
    const { networks, services } = isolated(`
      services:
        a: { image: x, networks: [outer, lan, named] }
        b: { image: x, network_mode: bridge }
      networks:
        outer: { external: true }
        lan: { driver: macvlan, driver_opts: { parent: eth0 } }
        named:
          internal: true
          driver_opts: { com.docker.network.bridge.name: br0, com.docker.network.driver.mtu: "1400" }`);
    const plain = { ipam: {}, labels: { "dev.testenv.slot": "slot" } };
    expect(networks.outer).toEqual({ name: "run_outer", ...plain });
    expect(networks.lan).toEqual({ name: "run_lan", ...plain });
    expect(networks.named).toMatchObject({ internal: true });
    expect(networks.named.driver_opts).toEqual({ "com.docker.network.driver.mtu": "1400" });
    expect([services.b.network_mode, services.b.networks]).toEqual([undefined, { default: null }]);
    expect(networks.default.name).toBe("run_default");
  });
});

describe("subnets", () => {
  const stack = `
    services:
      db: { image: x, networks: { net: { ipv4_address: 172.28.0.5, ipv6_address: "fd00:cafe::5" } } }
      api:
        image: x
        networks: [net]
        extra_hosts: ["sql:172.28.0.5"]
        environment: { DB: "tcp://172.28.0.5:5432", V6: "[fd00:cafe::5]:1", TRUST: "172.28.0.0/24,172.16.0.0/12", V: 1.172.28.0.5 }
    networks:
      net:
        enable_ipv6: true
        ipam: { config: [{ subnet: 172.28.0.0/24, gateway: 172.28.0.254 }, { subnet: "fd00:cafe::/64" }] }`;

  test("a fixed subnet moves with a warning, and its addresses move with it wherever a setting names them", () => {
    const { networks, services, warnings } = isolated(stack);
    expect(networks.net.ipam.config).toEqual([
      { subnet: "10.192.0.0/24", gateway: "10.192.0.254" },
      { subnet: "fd80::/64" },
    ]);
    expect(services.db.networks.net).toEqual({ ipv4_address: "10.192.0.5", ipv6_address: "fd80::5" });
    expect(services.api.extra_hosts).toEqual([expect.stringMatching(/^sql[=:]10\.192\.0\.5$/)]);
    expect(services.api.environment).toEqual({
      DB: "tcp://10.192.0.5:5432",
      V6: "[fd80::5]:1",
      TRUST: "10.192.0.0/24,172.16.0.0/12",
      V: "1.172.28.0.5",
    });
    expect(warnings[0]).toContain("network net moves from 172.28.0.0/24 to 10.192.0.0/24");
  });

  test("it keeps clear of the engine's networks and the host's routes, and is refused when nothing is free", () => {
    const others = { networks: [{ name: "other", labels: {}, subnets: ["10.96.0.0/16"] }] };
    const { networks } = isolated(stack, { others, routes: ["10.128.0.0/9"] });
    expect(networks.net.ipam.config[0].subnet).toBe("100.96.0.0/24");
    expect(isolated(stack, { routes: ["0.0.0.0/0"] }).refusals[0].message).toBe(
      "no private subnet is free for network net",
    );
  });

  test("a static address on an external network follows that network's subnet, or is given up", () => {
    const model = resolved(`
      services: { db: { image: x, networks: { lan: { ipv4_address: 192.168.7.9 } } } }
      networks: { lan: { external: true } }`);
    const others = { networks: [{ name: "lan", labels: {}, subnets: ["192.168.7.0/24"] }] };
    expect(isolated(model, { others }).services.db.networks.lan).toEqual({ ipv4_address: "10.192.0.9" });
    expect(isolated(model).services.db.networks.lan).toEqual({});
  });
});

describe("images", () => {
  const stack = `
    services:
      app: { image: app, pull_policy: build, build: { context: ., tags: ["app:v2"], cache_to: [type=inline], pull: true } }
      job: { image: "docker.io/library/app:v2" }
      plain: { build: { context: ., additional_contexts: { base: "docker-image://app" } } }
      twin: { image: live-plain }`;

  test("a build gets a tag of the run's, and so does everything that used its old tags", () => {
    const { services, draft } = isolated(stack, { dockerfiles: new Map([["plain", "FROM base"]]) });
    expect(Object.values(services).map(({ image }) => image)).toEqual(["run-app", "run-app", "run-plain", "run-plain"]);
    expect(services.app.build).toEqual({
      context: "/repo",
      dockerfile: "Dockerfile",
      labels: { "dev.testenv.slot": "slot" },
    });
    expect(services.job.pull_policy).toBe("never");
    expect(services.plain.build.additional_contexts).toEqual({ base: "docker-image://run-app" });
    expect([...draft.bases]).toEqual([["plain", ["app"]]]);
  });

  test("a Dockerfile that starts from a sibling's tag gets the run's build; a stage of that name does not", () => {
    const model = resolved(`services: { app: { image: app, build: . }, a: { build: . }, b: { build: . } }`);
    const dockerfiles = new Map([
      ["a", "ARG BASE=app:latest\nFROM --platform=linux/amd64 ${BASE}"],
      ["b", "FROM node AS app\nFROM app"],
    ]);
    const { services, draft } = isolated(model, { dockerfiles });
    const text = "ARG BASE=app:latest\nFROM --platform=linux/amd64 run-app";
    expect(draft.dockerfiles).toEqual([{ service: "a", path: services.a.build.dockerfile, text }]);
    expect([...draft.bases]).toEqual([["a", ["app"]]]);
  });

  test("with build: false the existing images run", () => {
    const { services } = isolated(stack, { build: false });
    expect(Object.values(services).map(({ image, build }) => build ?? image)).toEqual([
      "app",
      "docker.io/library/app:v2",
      "live-plain:latest",
      "live-plain",
    ]);
  });

  test("a platform that would be pulled over a tag that is here is refused", () => {
    const model = resolved("services: { db: { image: postgres, platform: linux/arm64/v8 } }");
    const refusals = (here) => isolated(model, { platforms: new Map([["db", here]]) }).refusals;
    expect(refusals("linux/amd64")[0].help).toContain('share: ["db:platform"]');
    expect(refusals("linux/arm64")).toEqual([]);
  });

  test("an attribute that no rule has weighed is refused by name, wherever it stands", () => {
    const model = resolved("services: { db: { image: db, volumes: ['data:/data'] } }\nvolumes: { data: {} }");
    Object.assign(model.services.db, { host_shell: true, "x-note": 1, post_start: [{ on_host: true }] });
    model.services.db.volumes.push({ type: "cluster", source: "data", target: "/more" });
    model.volumes.data.clone_of = "live";
    model.networks.default.peer = "live";
    const entries = ["host_shell", "hooks.on_host", "volumes.type.cluster", "volumes.clone_of", "networks.peer"];
    expect(isolated(model).refusals.map(({ share }) => share)).toEqual(entries.map((entry) => `db:${entry}`));
    expect(isolated(model, { share: entries }).refusals).toEqual([]);
  });

  test("an address in an inline config or a build argument moves with its subnet", () => {
    const { services, configs, networks } = isolated(`
      services: { app: { build: { context: ., args: { DB: 172.28.0.5 } }, configs: [proxy] } }
      configs: { proxy: { content: "server 172.28.0.5:80;" } }
      networks: { default: { ipam: { config: [{ subnet: 172.28.0.0/24 }] } } }`);
    const moved = networks.default.ipam.config[0].subnet.replace("0/24", "5");
    expect(moved).not.toBe("172.28.0.5");
    expect([services.app.build.args.DB, configs.proxy.content]).toEqual([moved, `server ${moved}:80;`]);
  });

  test("pull_policy: always does not move a tag that is here", () => {
    const { services, warnings } = isolated("services: { db: { image: postgres, pull_policy: always } }", {
      others: { tags: new Map([["postgres:latest", "sha256:1"]]) },
    });
    expect(services.db.pull_policy).toBe("missing");
    expect(warnings).toEqual(["runs the postgres that is here: its registry did not say which is the newest"]);
  });
});

describe("what acts from outside", () => {
  const stack = `
    services:
      web:
        image: x
        restart: always
        cgroup_parent: live.slice
        logging: { driver: syslog, options: { syslog-address: "tcp://logs:514" } }
        environment: { VIRTUAL_HOST: shop.example }
        labels: { traefik.enable: "true", traefik.http.routers.a.rule: x, caddy_0.tls: y, ofelia.enabled: "true", team: a }
      job: { image: x, deploy: { restart_policy: { condition: any } }, depends_on: { tool: { condition: service_started, required: false } } }
      tool: { image: x, profiles: [tools] }`;

  test("proxy labels, endless restarts, log shipping and a shared cgroup are neutralised", () => {
    const { web, job } = isolated(stack).services;
    expect(web.labels).toEqual({
      team: "a",
      "traefik.enable": "false",
      "com.centurylinklabs.watchtower.enable": "false",
      "dev.testenv.slot": "slot",
    });
    expect([web.restart, job.deploy.restart_policy.condition]).toEqual(["on-failure", "on-failure"]);
    expect([web.logging, web.cgroup_parent, job.depends_on]).toEqual([{ driver: "json-file" }, undefined, {}]);
    expect(web.environment).toEqual({ VIRTUAL_HOST: "shop.example" });
  });

  test("VIRTUAL_HOST goes where an nginx-proxy would read it, and share keeps all for the stack's own proxy", () => {
    const others = { containers: [{ image: "nginxproxy/nginx-proxy" }] };
    expect(isolated(stack, { others }).services.web.environment).toEqual({});
    expect(isolated(stack, { others, share: ["labels"] }).services.web.labels["traefik.enable"]).toBe("true");
  });

  test("a $ in the run's labels is not interpolated when the model is fed back", () => {
    expect(isolated(stack, { labels: { repo: "a$b" } }).services.web.labels.repo).toBe("a$$b");
  });
});
