import { describe, expect, test } from "vitest";
import { exceedsBaseline } from "../../../src/providers/kubernetes/rules/pods.js";
import { separationOf } from "../../../src/providers/kubernetes/separation.js";
import { isolated, RUN, storageClass } from "../../support/kubernetes-objects.js";

const pod = (spec, facts) => isolated(`[{is: Pod/p, spec: {containers: [{name: c}], ${spec}}}]`, facts);
const container = (fields, facts) => isolated(`[{is: Pod/p, spec: {containers: [{name: c, ${fields}}]}}]`, facts);
const first = (result) => result.get("Pod/p").spec.containers[0];

describe("namespaces", () => {
  test("every object goes to the run's, and only those that run something count as the live stack's", () => {
    const { draft, names } = isolated(`
      - {is: Namespace/shop}
      - {is: Service/db, metadata: {namespace: data}}
      - {is: ConfigMap/dashboard, metadata: {namespace: monitoring}}
      - {is: Secret/s}`);
    expect(names).toEqual(["Service/db", "ConfigMap/dashboard", "Secret/s"]);
    expect(draft.objects.map(({ metadata }) => metadata.namespace)).toEqual([RUN, RUN, RUN]);
    expect(draft.ownNamespaces).toEqual(["data", "shop"]);
  });

  test("namesakes from two namespaces are refused, unless they are alike", () => {
    const { names, refused } = isolated(`
      - {is: Secret/pull, metadata: {namespace: a}, stringData: {k: v}}
      - {is: Secret/pull, metadata: {namespace: b}, stringData: {k: v}}
      - {is: ConfigMap/c, metadata: {namespace: a}, data: {k: one}}
      - {is: ConfigMap/c, metadata: {namespace: b}, data: {k: two}}`);
    expect(names.filter((name) => name === "Secret/pull")).toHaveLength(1);
    expect(refused).toEqual(["ConfigMap/c is defined twice, in different ways"]);
  });

  test("a policy's peers follow, by name and by the labels of the files' Namespace", () => {
    const { get } = isolated(`
      - {is: Namespace/shop, metadata: {labels: {team: shop}}}
      - is: NetworkPolicy/n
        spec:
          podSelector: {matchLabels: {namespace: shop}}
          ingress:
            - from:
              - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
              - namespaceSelector: {matchLabels: {team: shop}}
              - namespaceSelector: {matchLabels: {team: other}}`);
    const { podSelector, ingress } = get("NetworkPolicy/n").spec;
    const own = { "kubernetes.io/metadata.name": RUN };
    expect(ingress[0].from.map((peer) => peer.namespaceSelector.matchLabels)).toEqual([own, own, { team: "other" }]);
    expect(podSelector.matchLabels).toEqual({ namespace: "shop" });
  });

  test("under launch.egress a policy cannot open a way out", () => {
    const policy = "[{is: NetworkPolicy/n, spec: {egress: [{}]}}]";
    expect(isolated(policy, { restrictsEgress: true }).get("NetworkPolicy/n").spec).toEqual({});
    expect(isolated(policy).get("NetworkPolicy/n").spec).toEqual({ egress: [{}] });
  });

  test("nor can a pod on the node's network, whatever share allows", () => {
    expect(pod("hostNetwork: true", { restrictsEgress: true, share: ["hostNetwork"] }).refused).toEqual([
      "Pod/p is on the node's network, where launch.egress cannot be enforced",
    ]);
  });

  test("what `kubectl get` recorded is dropped", () => {
    const { get } = isolated(`
      - is: ConfigMap/c
        metadata: {uid: u, resourceVersion: "1", finalizers: [a/b], ownerReferences: [{uid: o}]}
        status: {}`);
    expect(get("ConfigMap/c")).toEqual({
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "c", namespace: RUN },
    });
  });
});

describe("roles", () => {
  const RBAC = `
    - {is: ServiceAccount/api, metadata: {namespace: shop}}
    - {is: Role/reader}
    - is: ClusterRole/reader
      metadata: {labels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}}
      rules: [{resources: [secrets]}, {nonResourceURLs: [/metrics]}]
    - is: ClusterRoleBinding/shop
      roleRef: {kind: ClusterRole, name: reader}
      subjects:
        - {kind: ServiceAccount, name: api, namespace: shop}
        - {kind: ServiceAccount, name: prometheus, namespace: monitoring}
        - {kind: Group, name: "system:serviceaccounts:shop"}
    - {is: ClusterRoleBinding/admin, roleRef: {kind: ClusterRole, name: cluster-admin}}`;

  test("a ClusterRoleBinding holds in the run's namespace only, and for the copy's accounts", () => {
    const { get, draft, refused } = isolated(RBAC, { liveNamespace: "shop" });
    expect([refused, draft.clusterWide.size]).toEqual([[], 0]);
    expect(get("Role/cluster:reader").rules).toEqual([{ resources: ["secrets"] }]);
    expect(get("RoleBinding/cluster:shop")).toMatchObject({
      metadata: { namespace: RUN },
      roleRef: { kind: "Role", name: "cluster:reader" },
      subjects: [{ namespace: RUN }, { namespace: "monitoring" }, { name: `system:serviceaccounts:${RUN}` }],
    });
    expect(get("RoleBinding/cluster:admin").roleRef).toEqual({ kind: "ClusterRole", name: "cluster-admin" });
  });

  test("one that share lets through has a name of the run's, and adds nothing to the cluster's roles", () => {
    const { get, draft } = isolated(RBAC, { share: ["ClusterRoleBinding/shop:cluster-rights"] });
    expect([...draft.clusterWide].map(({ metadata }) => metadata)).toEqual([
      { name: `${RUN}:reader` },
      { name: `${RUN}:shop` },
    ]);
    expect(get(`ClusterRoleBinding/${RUN}:shop`).roleRef).toEqual({ kind: "ClusterRole", name: `${RUN}:reader` });
  });

  test("an aggregated role gets the rules of the stack's roles that it selects", () => {
    const { get } = isolated(`
      - {is: ClusterRole/all, aggregationRule: {clusterRoleSelectors: [{matchLabels: {part: x}}]}}
      - {is: ClusterRole/one, metadata: {labels: {part: x}}, rules: [{resources: [pods]}]}`);
    expect(get("Role/cluster:all")).toMatchObject({ rules: [{ resources: ["pods"] }] });
    expect(get("Role/cluster:all")).not.toHaveProperty("aggregationRule");
  });
});

describe("kinds", () => {
  const definition = (group, kind, schema = "{}") =>
    `{is: CustomResourceDefinition/d, spec: {group: ${group}, names: {kind: ${kind}}, scope: Namespaced, versions: [{name: v1, schema: ${schema}}]}}`;

  test("a new CRD is refused, and with share its objects need no entry of their own", () => {
    const files = `[${definition("shop.example", "Offer")}, {apiVersion: shop.example/v1, is: Offer/o}]`;
    const { refused } = isolated(files);
    expect(refused).toEqual(["CustomResourceDefinition/d:cluster-wide"]);
    const shared = isolated(files, { share: refused });
    expect([shared.refused, shared.get("Offer/o").metadata.namespace]).toEqual([[], RUN]);
  });

  test("a CRD that the cluster has for good is left out, with a warning if it differs", () => {
    const files = `[${definition("cert-manager.io", "Certificate")}]`;
    const present = (schema, labels) => ({
      definitions: [{ metadata: { name: "d", labels }, spec: { versions: [{ name: "v1", schema }] } }],
    });
    expect(isolated(files, present({}))).toMatchObject({ names: [], refused: [], warnings: [] });
    expect(isolated(files, present({ a: 1 })).warnings).toEqual([
      expect.stringContaining("differs from the cluster's"),
    ]);
    expect(isolated(files, present({}, { "dev.testenv.slot": "s2" })).refused).toEqual([
      "CustomResourceDefinition/d:cluster-wide",
    ]);
  });

  test("discovery decides what is cluster-wide, and what an operator acts on is refused", () => {
    expect(isolated("[{is: ClusterIssuer/i}, {is: Certificate/c}]").refused).toEqual([
      "ClusterIssuer/i:cluster-wide",
      "Certificate/c:Certificate.cert-manager.io",
    ]);
  });

  test("a webhook is refused, and when shared cannot block a write in another namespace", () => {
    const files = `
      - is: ValidatingWebhookConfiguration/w
        webhooks: [{clientConfig: {service: {namespace: shop}}, rules: [{operations: ["*"]}, {operations: [DELETE]}]}]`;
    const { refused } = isolated(files);
    expect(refused).toEqual(["ValidatingWebhookConfiguration/w:cluster-wide"]);
    const { get } = isolated(files, { share: refused, liveNamespace: "shop" });
    expect(get(`ValidatingWebhookConfiguration/${RUN}.w`).webhooks).toEqual([
      {
        clientConfig: { service: { namespace: RUN } },
        namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": RUN } },
        rules: [{ operations: ["CREATE", "UPDATE", "CONNECT"], scope: "Namespaced" }],
      },
    ]);
  });

  test("a version that is not served, or a missing name, is refused before anything is made", () => {
    const { draft } = isolated(
      "[{is: CronJob/c, apiVersion: batch/v1beta1}, {apiVersion: v1, kind: Pod, metadata: {}}]",
    );
    expect(draft.refusals.map(({ help }) => help)).toEqual([
      "give it a metadata.name",
      "the cluster serves CronJob as batch/v1",
    ]);
  });

  test("alerts and priorities are left out, whether or not the cluster knows them", () => {
    const files = `
      - {apiVersion: monitoring.coreos.com/v1, is: PrometheusRule/r}
      - {apiVersion: scheduling.k8s.io/v1, is: PriorityClass/p}`;
    expect(isolated(files)).toMatchObject({ names: [], refused: [] });
  });
});

describe("exposure", () => {
  test.each([
    "type: NodePort, externalTrafficPolicy: Local",
    "type: LoadBalancer, loadBalancerIP: 192.0.2.1, healthCheckNodePort: 30001",
    "type: ClusterIP, externalIPs: [192.0.2.1], clusterIP: 10.96.0.9, clusterIPs: [10.96.0.9]",
  ])("a Service with %s takes nothing outside its namespace", (fields) => {
    const { get } = isolated(`[{is: Service/s, spec: {${fields}, ports: [{port: 80, nodePort: 30080}]}}]`);
    expect(get("Service/s").spec).toEqual({ type: "ClusterIP", ports: [{ port: 80 }] });
  });

  test("a headless Service stays headless, and a hostPort goes", () => {
    expect(isolated("[{is: Service/s, spec: {clusterIP: None}}]").get("Service/s").spec).toEqual({ clusterIP: "None" });
    expect(first(container("ports: [{containerPort: 80, hostPort: 80}]")).ports).toEqual([{ containerPort: 80 }]);
  });

  test("a route stays only if every host of it is the run's, or share says so", () => {
    const files = `
      - {is: Ingress/live, spec: {rules: [{host: shop.example.com}]}}
      - {is: Ingress/any, spec: {rules: [{host: s1.example.com}, {http: {}}]}}
      - {is: Ingress/near, spec: {rules: [{host: ns1.example.com}]}}
      - {is: Ingress/own, spec: {rules: [{host: shop-s1.example.com}]}}
      - {is: HTTPRoute/r, apiVersion: gateway.networking.k8s.io/v1, spec: {hostnames: [shop.example.com]}}
      - {is: Gateway/g, apiVersion: gateway.networking.k8s.io/v1, spec: {listeners: [{port: 80}]}}`;
    expect(isolated(files)).toMatchObject({ names: ["Ingress/own"], refused: [] });
    expect(isolated(files, { share: ["Ingress/live:host"] }).names).toEqual(["Ingress/live", "Ingress/own"]);
  });

  test("annotations that act outside the namespace go", () => {
    const { get } = isolated(`
      - is: Service/s
        metadata:
          annotations:
            external-dns.alpha.kubernetes.io/hostname: shop.example.com
            cert-manager.io/cluster-issuer: letsencrypt
            reflector.v1.k8s.emberstack.com/reflection-auto-enabled: "true"
            prometheus.io/port: "80"`);
    expect(get("Service/s").metadata.annotations).toEqual({ "prometheus.io/port": "80" });
  });
});

describe("pods", () => {
  test.each([
    ["hostNetwork: true", "hostNetwork"],
    ["hostPID: true", "hostPID"],
    ["hostIPC: true", "hostIPC"],
    ["initContainers: [{securityContext: {privileged: true}}]", "privileged"],
    ["initContainers: [{securityContext: {capabilities: {add: [SYS_ADMIN]}}}]", "SYS_ADMIN"],
    ["volumes: [{name: v, hostPath: {path: /data}}]", "/data"],
    ["volumes: [{name: v, hostPath: {path: /var/run, type: DirectoryOrCreate}}]", "/var/run"],
    ["volumes: [{name: v, nfs: {server: nas}}]", "nfs"],
  ])("%s is refused until share lists it", (spec, entry) => {
    expect(pod(spec).refused).toEqual([`Pod/p:${entry}`]);
    const shared = pod(spec, { share: [entry] });
    expect([shared.refused, shared.warnings, exceedsBaseline(shared.get("Pod/p").spec)]).toEqual([[], [], true]);
  });

  test("a refusal gives the line to add", () => {
    const { draft } = isolated(`
      - is: CronJob/backup
        spec: {jobTemplate: {spec: {template: {spec: {containers: [], volumes: [{hostPath: {path: /data}}]}}}}}`);
    expect(draft.refusals).toMatchObject([
      {
        message: "CronJob/backup mounts /data of the node, as the live stack does",
        help: 'to allow it all the same, add `share: ["CronJob/backup:/data"]` under launch.kubernetes',
      },
    ]);
  });

  test("a folder that the node would make is an empty one of the pod's", () => {
    const { get } = pod("volumes: [{name: v, hostPath: {path: /data, type: DirectoryOrCreate}}]");
    expect(get("Pod/p").spec.volumes).toEqual([{ name: "v", emptyDir: {} }]);
    expect(exceedsBaseline(get("Pod/p").spec)).toBe(false);
  });

  test("a harmless capability is allowed, though Pod Security would not", () => {
    const result = container("securityContext: {capabilities: {add: [IPC_LOCK]}}");
    expect([result.refused, exceedsBaseline(result.get("Pod/p").spec)]).toEqual([[], true]);
  });

  test("the copy can neither evict live pods nor keep them off a node", () => {
    const terms = "requiredDuringSchedulingIgnoredDuringExecution";
    const { get } = pod(`priorityClassName: high, affinity: {podAntiAffinity: {${terms}: [{namespaceSelector: {}}]}}`);
    expect(get("Pod/p").spec).toEqual({
      containers: [{ name: "c" }],
      affinity: { podAntiAffinity: { [terms]: [{}] } },
    });
  });
});

describe("claims", () => {
  const storageClasses = [
    storageClass("standard", { standard: true }),
    storageClass("fast"),
    storageClass("keep", { reclaimPolicy: "Retain" }),
    storageClass("local", { provisioner: "kubernetes.io/no-provisioner" }),
  ];

  test.each([
    ["volumeName: data, storageClassName: manual", {}],
    ['selector: {matchLabels: {a: b}}, storageClassName: ""', {}],
    ["storageClassName: keep", {}],
    ["storageClassName: local", {}],
    ["storageClassName: fast", { storageClassName: "fast" }],
  ])("one with %s gets a volume that is made for it and goes with it", (spec, expected) => {
    const { get, names } = isolated(
      `
      - {is: PersistentVolume/data, spec: {storageClassName: manual}}
      - {is: PersistentVolumeClaim/c, spec: {${spec}}}
      - {is: StatefulSet/s, spec: {volumeClaimTemplates: [{spec: {${spec}}}]}}`,
      { storageClasses },
    );
    expect(names).not.toContain("PersistentVolume/data");
    const claims = [get("PersistentVolumeClaim/c"), ...get("StatefulSet/s").spec.volumeClaimTemplates];
    expect(claims.map((claim) => claim.spec)).toEqual([expected, expected]);
  });

  test("with no default class, one that could take a free volume is refused", () => {
    expect(isolated("[{is: PersistentVolumeClaim/c}]", { storageClasses: [] }).refused).toEqual([
      "PersistentVolumeClaim/c:static-volume",
    ]);
  });
});

describe("build", () => {
  const images = new Map([["shop/api", "testenv.invalid/shop-api-1:s1"]]);

  test.each(["shop/api", "shop/api:1.2", "docker.io/shop/api:1@sha256:ab"])("stands in for %s", (image) => {
    const built = first(container(`image: "${image}", imagePullPolicy: Always`, { images }));
    expect(built).toMatchObject({ image: images.get("shop/api"), imagePullPolicy: "Never" });
  });

  test("that no container runs is refused, or the tests would pass on old code", () => {
    expect(container("image: ghcr.io/shop/api:1", { images }).draft.refusals).toMatchObject([
      {
        help: "write the name as the files have it: ghcr.io/shop/api",
        at: ["phases", "launch", "kubernetes", "build", "shop/api"],
      },
    ]);
  });
});

describe("hardening", () => {
  test("sets limits, keeps lower ones, and reserves no more than the files did", () => {
    const hardening = { memory: "64m", cpus: "0.5", ephemeralStorage: "1g" };
    const written = "resources: {limits: {cpu: 100m, memory: 1Gi}, requests: {memory: 512Mi}}";
    expect(first(container(written, { hardening })).resources).toEqual({
      limits: { cpu: "100m", memory: String(2 ** 26), "ephemeral-storage": String(2 ** 30) },
      requests: { memory: String(2 ** 26), "ephemeral-storage": "0" },
    });
    expect(first(container("", { memory: "1g" })).resources.limits).toEqual({ memory: String(2 ** 30) });
  });

  test("drops capabilities, and leaves /tmp writable under a read-only root", () => {
    const hardening = { dropCapabilities: true, noNewPrivileges: true, readOnlyRoot: true };
    const result = container("securityContext: {capabilities: {add: [NET_RAW]}}", { hardening });
    expect(first(result).securityContext).toEqual({
      capabilities: { add: [], drop: ["ALL"] },
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
    });
    const [{ name, mountPath }] = first(result).volumeMounts;
    expect([mountPath, result.get("Pod/p").spec.volumes]).toEqual(["/tmp", [{ name, emptyDir: {} }]]);
  });
});

test("an entry of share that allows nothing is told of", () => {
  expect(pod("", { share: ["hostPID"] }).warnings).toEqual([
    'share lists "hostPID", which allows nothing in this stack',
  ]);
});

test.each([
  ["disjointDockerProject", "{is: ClusterIssuer/i}"],
  ["disjointDockerNetworks", "{is: ConfigMap/c, data: {URL: db.other.svc}}"],
  ["disjointDockerVolumes", "{is: Pod/p, spec: {containers: [], volumes: [{name: v, nfs: {}}]}}"],
  ["disjointPortSpace", "{is: Pod/p, spec: {containers: [], hostNetwork: true}}"],
  ["disjointDataDir", "{is: Pod/p, spec: {containers: [], volumes: [{hostPath: {path: /data}}]}}"],
])("%s, and no other check, fails on %s", (check, object) => {
  const { draft, facts } = isolated(`[${object}]`);
  const failed = Object.entries(separationOf(draft, facts)).filter(([, { status }]) => status === "fail");
  expect(failed.map(([name]) => name)).toEqual([check]);
});
