import { listed } from "../../../manifest/loader/findings.js";
import { type KubeObject, mapsAt, mapsWithin, nameOf, textsAt, typeOf } from "../objects.js";
import type { Draft, Facts } from "./rule.js";

/** What takes traffic from outside the cluster, by `typeOf`. */
const ROUTES =
  /^(Ingress\.networking\.k8s\.io|(Gateway|ListenerSet|\w+Route)\.gateway\.networking\.k8s\.io|Route\.route\.openshift\.io|IngressRoute\w*\.traefik\.(io|containo\.us)|(Gateway|VirtualService)\.networking\.istio\.io|HTTPProxy\.projectcontour\.io|DNSEndpoint\.externaldns\.k8s\.io)$/;
const HOSTS = ["rules.*.host", "hostnames.*", "listeners.*.hostname", "host", "hosts.*", "virtualhost.fqdn"];

/** Annotations by which an add-on acts outside the namespace, and what it would do. */
const ANNOTATIONS: [RegExp, string][] = [
  [/^external-dns\.(alpha\.)?kubernetes\.io\//, "take over a DNS name"],
  [/^((acme\.)?cert-manager\.io\/(?!inject-ca)|kubernetes\.io\/tls-acme$)/, "order a certificate"],
  [
    /^(reflector\.v1\.k8s\.emberstack\.com|replicator\.v1\.mittwald\.de|kubed\.appscode\.com)\//,
    "copy between namespaces",
  ],
  [
    /^(tailscale\.com\/|consul\.hashicorp\.com\/service-|cloud\.google\.com\/neg$|getambassador\.io\/config$)/,
    "publish it",
  ],
  [/^nginx\.ingress\.kubernetes\.io\/server-alias$/, "take over a host name"],
];

const OUTWARD = [
  ...["externalIPs", "loadBalancerIP", "loadBalancerClass", "loadBalancerSourceRanges"],
  ...["externalTrafficPolicy", "healthCheckNodePort", "allocateLoadBalancerNodePorts"],
];

/** The run reaches every Service through the API server, so none needs an address outside the cluster. */
export function services(draft: Draft): void {
  for (const service of draft.ofType("Service")) {
    const say = (message: string): void => draft.change("port", nameOf(service), message);
    for (const spec of mapsAt(service, "spec")) {
      if (spec.type === "NodePort" || spec.type === "LoadBalancer") {
        say(`is a ClusterIP in place of a ${spec.type}`);
        spec.type = "ClusterIP";
      }
      const external = textsAt(spec, "externalIPs.*");
      if (external.length > 0) say(`does not take the traffic for ${listed(external, "and")}`);
      for (const key of OUTWARD) delete spec[key];
      for (const entry of mapsAt(spec, "ports.*")) {
        const { port, nodePort, protocol } = entry;
        if (typeof port === "number" && typeof nodePort === "number" && nodePort > 0 && (protocol ?? "TCP") === "TCP")
          draft.nodePorts.push({ service: service.metadata.name, port, nodePort });
        delete entry.nodePort;
      }
      const [fixed = "None"] = [...textsAt(spec, "clusterIP"), ...textsAt(spec, "clusterIPs.*")].filter(Boolean);
      if (fixed === "None") continue;
      say(`gets another address than ${fixed}`);
      delete spec.clusterIP;
      delete spec.clusterIPs;
    }
  }
}

export function hostPorts(draft: Draft): void {
  for (const [name, container] of draft.containers) {
    for (const port of mapsAt(container, "ports.*").filter(({ hostPort }) => hostPort)) {
      draft.change("port", name, `does not take the node's port ${port.hostPort}`);
      delete port.hostPort;
      delete port.hostIP;
    }
  }
}

/** A second route for a host splits its traffic with the live one, and so does one for no host in particular. */
export function routes(draft: Draft, facts: Facts): void {
  for (const route of draft.objects.filter((object) => ROUTES.test(typeOf(object)))) {
    const [name, hosts] = [nameOf(route), hostsOf(route)];
    const catchesAll = mapsAt(route, "spec.defaultBackend").length > 0 || hasRuleWithoutHost(route);
    const isOwn = (host: string): boolean =>
      host.includes(facts.namespace) || `-${host}-`.replaceAll(".", "-").includes(`-${facts.slot}-`);
    if (hosts.length > 0 && hosts.every(isOwn) && !catchesAll) continue;
    const deed = `take traffic for ${hosts.length > 0 && !catchesAll ? listed(hosts, "and") : "any host"}`;
    if (draft.shares(name, "host")) draft.change("share", name, `may ${deed} (allowed by share)`);
    else draft.leaveOut("route", route, `it would ${deed}. To keep it, put {slot} in each of its hosts`);
  }
}

export function annotations(draft: Draft): void {
  for (const object of draft.objects) {
    for (const written of mapsAt([...mapsWithin([object.metadata, object.spec])], "*.annotations")) {
      for (const key of Object.keys(written)) {
        const deed = ANNOTATIONS.find(([pattern]) => pattern.test(key))?.[1];
        if (deed === undefined || draft.shares(nameOf(object), key)) continue;
        draft.change("annotation", nameOf(object), `loses the annotation ${key}, which would ${deed}`);
        delete written[key];
      }
    }
  }
}

export function hostsOf(route: KubeObject): string[] {
  return ROUTES.test(typeOf(route)) ? [...new Set(HOSTS.flatMap((path) => textsAt(route.spec, path)))] : [];
}

function hasRuleWithoutHost(route: KubeObject): boolean {
  const rules = route.kind === "Ingress" ? mapsAt(route, "spec.rules.*") : mapsAt(route, "spec.listeners.*");
  return rules.some(({ host, hostname }) => !host && !hostname);
}
