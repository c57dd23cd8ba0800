import { firstFew } from "../../../result/excerpt.js";
import { type KubeObject, mapsAt, nameOf, textsAt } from "../objects.js";
import { settingsOf } from "../settings.js";
import { hostsOf } from "./exposure.js";
import type { Draft, Facts } from "./rule.js";

/** Anything with a dot that could be a host name or an IPv4 address, or the end of one that starts with a variable. */
const DOTTED = /(?<![\w.-])[\w-]*\.[\w.-]+/g;
const IPV6 = /(?<![\w:])[\da-f]{1,4}:[\da-f]{0,4}:[\da-f:]{1,35}/gi;
const PUBLIC_HOST = /^(?!.*\.svc(\.|$))[a-z0-9-]+(\.[a-z0-9-]+)+$/;
/** Every pod may use these. */
const CLUSTER_SERVICES = /^(default\/kubernetes|kube-system\/(kube-dns|coredns))$/;
const NAMESPACE_VARIABLE = /^((MY|POD|MY_POD|K8S|KUBE|KUBERNETES|WATCH|RELEASE|SERVICE|CURRENT)_)?NAMESPACE$/i;
const NAMESPACE_FLAG = /(?<=(?:^|\s)(?:-n|--(?:watch-|kube-|k8s-)?namespace)[= ])[a-z0-9-]+(?![\w.])/g;
/** `db.$(NAME)` and `.${NAME}.svc`. */
const SPLICED = /(?<![\w-])([\w-]*)\.\$[({]?(\w+)[)}]?(\.svc)?/g;

/** What stands before a path, a module or a table, and after a property, a function or `module:object`. */
const NO_HOST_BEFORE = /(?<!\/)\/$|(^|\s)(-[Am]|--app|--settings|import)[\s=]+$/;
const SQL_BEFORE = /\b(select\s[^;]*\s(from|join)|delete\s+from|insert\s+into|(create|alter|drop)\s+table)\s+$/i;
const NO_HOST_AFTER = /^(\s*=|\(|:[a-z_\s])/i;
const MODULE_SETTING = /(^|_)(MODULE|SETTINGS|CLASS)$|^(FLASK|CELERY|WSGI|ASGI)_APP$/;

/** A Service's name in DNS. */
interface ServiceName {
  /** Undefined when it comes from a variable. */
  service?: string;
  namespace: string;
  /** The index of the namespace among the name's labels. */
  at: number;
}

/** `db.shop.svc` in a setting leads to the live stack from any namespace. */
export function serviceNames(draft: Draft, facts: Facts): void {
  const { homes } = draft;
  // An ExternalName may point at its namesake in another namespace.
  const own = new Set(draft.ofType("Service").flatMap((it) => (isExternalName(it) ? [] : it.metadata.name)));
  const theirs = new Set(facts.services.map(({ namespace, name }) => `${namespace}/${name}`));
  const namespaces = new Set([...homes, ...facts.services.map(({ namespace }) => namespace)]);
  const exists = (namespace: string, service = ""): boolean =>
    theirs.has(`${namespace}/${service}`) || (homes.has(namespace) && own.has(service));

  for (const object of draft.objects) {
    const name = nameOf(object);
    const told = new Set<string>();
    /** Whether the name is to lead to the copy. */
    const decide = ({ service, namespace }: ServiceName, setting: string): boolean => {
      const id = `${namespace}/${service ?? "*"}`;
      if (namespace === facts.namespace || CLUSTER_SERVICES.test(id)) return false;
      const entry = `service:${id}`;
      const isOwn = service !== undefined && own.has(service);
      const follows = (homes.has(namespace) || isOwn) && !draft.shares(name, entry);
      if (told.has(id)) return follows;
      told.add(id);
      const written = `${service ?? "*"}.${namespace}`;
      const led = `${written} in ${setting} leads to the run's namespace`;
      const hint = `; to reach the other, add \`share: [${JSON.stringify(`${name}:${entry}`)}]\``;
      if (!follows) {
        const message = `names ${written} in ${setting}, a Service that is not the run's`;
        draft.refuse({ rule: "address", service: name, entry, message, instead: "point it at a Service of the stack" });
      } else if (service !== undefined && !isOwn)
        draft.warn("address", name, `${led}, where the files have no such Service${hint}`);
      else draft.change("address", name, homes.has(namespace) ? led : led + hint);
      return follows;
    };

    const settings = settingsOf(object);
    for (const [index, setting] of settings.entries()) {
      const { value } = setting;
      const rewritten = value.replace(DOTTED, (token, offset: number) => {
        const labels = token.toLowerCase().split(".");
        const [before, after] = [
          value.slice(Math.max(0, offset - 200), offset),
          value.substr(offset + token.length, 4),
        ];
        // An argument may follow its flag in a setting of its own.
        const previous = offset === 0 && /^(args|command)$/.test(setting.name) ? `${settings[index - 1]?.value} ` : "";
        const found =
          fullName(labels, before.slice(-2), namespaces) ??
          (MODULE_SETTING.test(setting.name) ? undefined : shortName(labels, previous + before, after, homes, exists));
        if (found === undefined || !decide(found, setting.name)) return token;
        return token.split(".").with(found.at, facts.namespace).join(".");
      });
      if (rewritten !== value) setting.set(rewritten);
    }
  }
}

/** A program that is told its namespace builds names from it, and asks the API about it. */
export function namespaceSettings(draft: Draft, facts: Facts): void {
  const { homes } = draft;
  const own = new Set(draft.ofType("Service").map(({ metadata }) => metadata.name));
  const settings = draft.objects.flatMap((object) => settingsOf(object).map((setting) => ({ ...setting, object })));
  const spliced = new Set(
    settings.flatMap(({ value }) =>
      [...value.matchAll(SPLICED)].flatMap(([, service = "", variable, svc]) =>
        svc || own.has(service) ? variable : [],
      ),
    ),
  );
  const namespaces = new Set(facts.services.filter(({ name }) => own.has(name)).map(({ namespace }) => namespace));
  for (const [index, { object, name, value, set }] of settings.entries()) {
    const isArgument = name === "args" || name === "command";
    const followsFlag = isArgument && /^(-n|--namespace)$/.test(settings[index - 1]?.value ?? "");
    const isNamespace = NAMESPACE_VARIABLE.test(name) || followsFlag;
    const whole = spliced.has(name) ? homes.has(value) || namespaces.has(value) : isNamespace && homes.has(value);
    const inFlags = isArgument ? value.replace(NAMESPACE_FLAG, (it) => (homes.has(it) ? facts.namespace : it)) : value;
    const rewritten = whole ? facts.namespace : inFlags;
    if (rewritten === value || draft.shares(nameOf(object), "namespace")) continue;
    set(rewritten);
    draft.change("namespace", nameOf(object), `names the run's namespace in ${name}`);
  }
}

/** The copy's Services get other addresses, so a fixed one can only lead to someone else's. */
export function ipAddresses(draft: Draft, facts: Facts): void {
  const fixed = draft.ofType("Service").map((service) => ({
    namespace: [...draft.homes][0] ?? "default",
    name: service.metadata.name,
    addresses: textsAt(service, "spec.clusterIP"),
  }));
  const holders = new Map(
    [...fixed, ...facts.services].flatMap(({ namespace, name, addresses }) =>
      addresses.map((it) => [it, `${namespace}/${name}`] as const),
    ),
  );
  for (const object of draft.objects.filter(
    ({ kind }) => !/^(Service|Endpoints|EndpointSlice|NetworkPolicy)$/.test(kind),
  )) {
    const told = new Set<string>();
    for (const { name, value } of settingsOf(object)) {
      for (const [address] of [...value.matchAll(DOTTED), ...value.matchAll(IPV6)]) {
        const id = holders.get(address);
        if (id === undefined || CLUSTER_SERVICES.test(id) || told.has(id)) continue;
        told.add(id);
        const message = `names ${address} in ${name}, the address of the Service ${id}`;
        const instead = "write the Service's name";
        draft.refuse({ rule: "address", service: nameOf(object), entry: `service:${id}`, message, instead });
      }
    }
  }
}

/** This is how a stack is given a managed database, which the live stack uses too. */
export function externalServices(draft: Draft, facts: Facts): void {
  const refuse = (object: KubeObject, targets: string[]): void => {
    const message = `leads to ${firstFew(targets, 3)}, which the live stack would share`;
    const instead = "run what it stands for in the stack";
    draft.refuse({ rule: "address", service: nameOf(object), entry: "external", message, instead });
  };
  for (const service of draft.ofType("Service").filter(isExternalName)) {
    // One in the cluster has been led to the copy or refused by now.
    const outside = textsAt(service, "spec.externalName").filter(
      (host) => !/\.svc(\.cluster\.local\.?)?$/.test(host) && !host.split(".").includes(facts.namespace),
    );
    if (outside.length > 0) refuse(service, outside);
  }
  for (const object of draft.ofType("Endpoints", "EndpointSlice.discovery.k8s.io")) {
    const addresses = ["subsets.*.*.*.ip", "endpoints.*.addresses.*"].flatMap((path) => textsAt(object, path));
    if (addresses.length > 0) refuse(object, addresses);
  }
}

/**
 * The hosts of the routes that were left out lead to the live stack. Settings keep them, since most only make links,
 * and each pod's /etc/hosts takes them away.
 */
export function publicHosts(draft: Draft): void {
  const routed = draft.leftOut.flatMap((route) => hostsOf(route).map((host) => [nameOf(route), host] as const));
  const hostnames = new Set(
    routed.flatMap(([route, host]) => (PUBLIC_HOST.test(host) && !draft.shares(route, `host:${host}`) ? host : [])),
  );
  if (hostnames.size === 0) return;
  for (const object of draft.objects) {
    for (const { name, value } of settingsOf(object)) {
      const host = value.match(DOTTED)?.find((token) => hostnames.has(token));
      if (host === undefined) continue;
      const hint = `to let pods reach it, add \`share: ["host:${host}"]\``;
      draft.change("public-host", nameOf(object), `${name} names ${host}, which is the live stack's; ${hint}`);
    }
  }
  for (const [, pod] of draft.pods) {
    pod.hostAliases = [{ ip: "127.0.0.1", hostnames: [...hostnames] }, ...mapsAt(pod, "hostAliases.*")];
  }
  draft.change("public-host", undefined, `no pod can reach ${firstFew([...hostnames], 5)}`);
}

/** `[POD.]SERVICE.NAMESPACE.svc[.DOMAIN]`. */
function fullName(labels: string[], before: string, namespaces: Set<string>): ServiceName | undefined {
  const at = labels.lastIndexOf("svc") - 1;
  const namespace = labels[at];
  if (!namespace || (at === 0 && /[$%]$/.test(before))) return undefined;
  const service =
    (at === 1 && /[$%]$/.test(before)) || labels[at - 1]?.startsWith("-") ? undefined : labels[at - 1] || undefined;
  const domain = labels.slice(at + 2).join(".");
  const isPlain =
    service !== undefined && /^(cluster\.local\.?)?$/.test(domain) && !/^.?\/$/.test(before.replace("//", ""));
  return isPlain || namespaces.has(namespace) ? { service, namespace, at } : undefined;
}

/** `[POD.]SERVICE.NAMESPACE`, which also looks like a file or a property. One that exists is a host unless it cannot be. */
function shortName(
  labels: string[],
  before: string,
  after: string,
  homes: ReadonlySet<string>,
  exists: (namespace: string, service?: string) => boolean,
): ServiceName | undefined {
  const at = labels.length - 1;
  const [written = "", namespace = ""] = labels.slice(-2);
  // As in `${HOST:-db.shop}`.
  const service = before.endsWith(":") ? written.replace(/^-/, "") : written;
  const isHost = /(\/\/|@)(\$[({]\w+[)}])?$/.test(before) || /^:\d/.test(after);
  const isSpliced = /^(-|$)/.test(service) && /\$[({]\w+[)}]$/.test(before);
  if (isSpliced && isHost && homes.has(namespace)) return { namespace, at };
  if (at > 2 || !exists(namespace, service)) return undefined;
  const isOther = NO_HOST_BEFORE.test(before) || SQL_BEFORE.test(before) || NO_HOST_AFTER.test(after);
  return isHost || !isOther ? { service, namespace, at } : undefined;
}

function isExternalName(service: KubeObject): boolean {
  return mapsAt(service, "spec").some(({ type }) => type === "ExternalName");
}
