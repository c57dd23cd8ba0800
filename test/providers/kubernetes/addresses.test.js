import { expect, test } from "vitest";
import { isolated, RUN } from "../../support/kubernetes-objects.js";

const services = [
  { namespace: "shop", name: "db", addresses: ["10.96.0.7", "fd00::7"] },
  { namespace: "billing", name: "ledger", addresses: ["10.96.0.8"] },
  { namespace: "default", name: "kubernetes", addresses: ["10.96.0.1"] },
];
const DB = { is: "Service/db", metadata: { namespace: "shop" } };

function setting(value, facts, db = DB) {
  const result = isolated([db, { is: "ConfigMap/c", data: { URL: value } }], { services, ...facts });
  return { ...result, value: result.get("ConfigMap/c").data.URL };
}

test.each([
  "db.@@.svc.cluster.local",
  "postgres://app:pw@db.@@.svc:5432/shop",
  "db.@@",
  "Host=db.@@;Database=shop",
  "db-0.db.@@:9092,db-1.db.@@:9092",
  "upstream db {\r\n  server db.@@.svc.cluster.local.:80;\r\n}",
  "_pg._tcp.db.@@.svc.k8s.example",
  "$(POD).db.@@.svc",
  "${SERVICE}.@@.svc",
  "%s.@@.svc.%s",
  "search @@.svc.cluster.local",
])("%j leads to the copy, whether or not the live stack runs", (template) => {
  for (const facts of [{}, { services: [] }]) {
    const expected = { value: template.replaceAll("@@", RUN), refused: [], warnings: [] };
    expect(setting(template.replaceAll("@@", "shop"), facts)).toMatchObject(expected);
  }
});

test.each([
  'curl "http://${HOST:-db.@@}/"',
  "jdbc:postgresql://${HOST:db.@@}:5432/x",
  "${X:=db.@@}",
  "[db.@@]",
  "$(POD_NAME).db.@@",
  "<host>db.@@</host>",
  "{host: db.@@}",
  "Server=tcp:db.@@,1433",
  "(HOST=db.@@)",
  "cockroach start --join=db.@@",
  "consul join db.@@",
  "db.@@:${PORT}",
  "http://$(SVC).@@/",
  "${RELEASE}-db.@@:5432",
])("%j names a host", (template) => {
  expect(setting(template.replace("@@", "shop")).value).toBe(template.replace("@@", RUN));
});

test("a module that is named like a Service stays as it is", () => {
  const env = ["DJANGO_SETTINGS_MODULE", "FLASK_APP"].map((name) => ({ name, value: "db.shop" }));
  const spec = () => ({ containers: [{ args: ["celery", "-A", "db.shop"], env: structuredClone(env) }] });
  expect(isolated([DB, { is: "Pod/p", spec: spec() }]).get("Pod/p").spec).toMatchObject(spec());
});

test.each([
  "select * from db.shop where id = 1",
  "celery -A db.shop worker",
  "gunicorn db.shop:app",
  "${NAME}.shop",
  "db",
  "shop",
  "https://db.shop.example.com",
  "/etc/db.shop",
  "db.shop=1",
  "db.shop = 1",
  "https://example.com/Order.Service.svc",
  "db.$(POD_NAMESPACE).svc",
  "db.$NAMESPACE.svc.cluster.local",
  "https://kubernetes.default.svc",
  "resolver kube-dns.kube-system.svc.cluster.local;",
  "10.96.0.1 10.96.0.77",
])("%j stays as it is", (value) => {
  expect(setting(value)).toMatchObject({ value, refused: [], warnings: [] });
});

test.each([
  ["http://ledger.billing.svc.cluster.local", "billing/ledger"],
  ["ledger.billing:80", "billing/ledger"],
  ["queue.gone.svc", "gone/queue"],
  ["postgres://10.96.0.7/shop", "shop/db"],
  ["[fd00::7]:5432", "shop/db"],
])("%j is refused until share lists it", (value, id) => {
  expect(setting(value).refused).toEqual([`ConfigMap/c:service:${id}`]);
  expect(setting(value, { share: [`service:${id}`] })).toMatchObject({ value, refused: [], warnings: [] });
});

test("files that name no namespace still lose the one in which their Service is addressed", () => {
  expect(setting("db.prod.svc", {}, { is: "Service/db" }).value).toBe(`db.${RUN}.svc`);
});

test("a Service that only the live namespace has is not reached, unless share says so", () => {
  expect(setting("cache.shop.svc")).toMatchObject({
    value: `cache.${RUN}.svc`,
    warnings: [expect.stringContaining('share: ["ConfigMap/c:service:shop/cache"]')],
  });
  expect(setting("cache.shop.svc", { share: ["service:shop/cache"] }).value).toBe("cache.shop.svc");
});

test("variables, arguments, search domains and Secrets are settings too", () => {
  const base64 = (text) => Buffer.from(text).toString("base64");
  const written = (namespace) => [
    {
      is: "Pod/p",
      spec: {
        dnsConfig: { searches: [`${namespace}.svc.cluster.local`] },
        containers: [
          {
            args: [`--db=db.${namespace}.svc`, `--namespace=${namespace}`, "-n", namespace, "shop"],
            env: [
              { name: "POD_NAMESPACE", value: namespace },
              { name: "STAGE", value: namespace },
              { name: "DB", value: "db.$(STAGE)" },
              { name: "METRICS_NAMESPACE", value: "shop" },
            ],
          },
        ],
      },
    },
    {
      is: "Secret/s",
      data: { url: base64(`db.${namespace}.svc`), key: "/w==" },
      stringData: { host: `db.${namespace}` },
    },
  ];
  expect(isolated([DB, ...written("shop")]).draft.objects.slice(1)).toMatchObject(
    written(RUN).map(({ is, ...rest }) => rest),
  );
});

test("a Service that stands for something outside the stack is refused", () => {
  const { refused, get } = isolated(`
    - {is: Service/db, metadata: {namespace: shop}}
    - {is: Service/alias, spec: {type: ExternalName, externalName: db.shop.svc.cluster.local}}
    - {is: Service/ledger, spec: {type: ExternalName, externalName: ledger.billing.svc.cluster.local}}
    - {is: Service/rds, spec: {type: ExternalName, externalName: db.example.com}}
    - {is: Endpoints/e, subsets: [{addresses: [{ip: 192.0.2.1}]}]}
    - {is: EndpointSlice/e, endpoints: [{addresses: [192.0.2.1]}]}`);
  expect(get("Service/alias").spec.externalName).toBe(`db.${RUN}.svc.cluster.local`);
  expect(refused).toEqual([
    "Service/ledger:service:billing/ledger",
    "Service/rds:external",
    "Endpoints/e:external",
    "EndpointSlice/e:external",
  ]);
});

test("a Service's fixed address is refused in a setting, since the copy's gets another", () => {
  const fixed = { ...DB, spec: { clusterIP: "10.96.5.5" } };
  expect(setting("10.96.5.5", {}, fixed).refused).toEqual(["ConfigMap/c:service:shop/db"]);
});

test("no pod can reach the live stack by its public host, unless share says so", () => {
  const files = `
    - {is: Ingress/i, spec: {rules: [{host: shop.example.com}, {host: "*.example.com"}, {host: sso.example.com}]}}
    - {is: Pod/p, spec: {containers: [{env: [{name: URL, value: "https://shop.example.com"}]}]}}`;
  expect(isolated(files, { share: ["host:sso.example.com"] }).get("Pod/p").spec).toEqual({
    containers: [{ env: [{ name: "URL", value: "https://shop.example.com" }] }],
    hostAliases: [{ ip: "127.0.0.1", hostnames: ["shop.example.com"] }],
  });
});
