import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { Failure } from "../../src/errors.js";
import { Programs } from "../../src/host/programs.js";
import { nameOf } from "../../src/providers/kubernetes/objects.js";
import { renderChart } from "../../src/providers/kubernetes/render/helm.js";
import { renderKustomization } from "../../src/providers/kubernetes/render/kustomize.js";
import { renderManifests } from "../../src/providers/kubernetes/render/manifests.js";
import { documents } from "../support/cluster.js";
import { folder, write } from "../support/repo.js";

const map = (name, data) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name }, data });
const tools = (workdir, env) => ({
  programs: new Programs(),
  environment: () => ({ ...process.env, ...env }),
  workdir,
});
const failureOf = (rendering) =>
  rendering.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe("manifests", () => {
  test("are read from folders as people save them, in kubectl's YAML, and other files are passed over", async () => {
    const dir = folder({
      "k8s/a, b.yaml": `\uFEFF# two\n---\n${documents([map("a", { text: "x\ny\n" }), map("b")])}---\n`.replaceAll(
        "\n",
        "\r\n",
      ),
      "k8s/c.json": JSON.stringify({ apiVersion: "v1", kind: "List", items: [map("c")] }),
      "k8s/deep/d.yml": Buffer.from(`\uFEFF${documents([map("d")])}`, "utf16le"),
      "k8s/e.yaml":
        "apiVersion: v1\nkind: Pod\nmetadata: {name: e}\nspec:\n  mode: 0644\n  hostPID: no\n  args: [\n    a\n  ]\n",
      "k8s/off.yaml": "# apiVersion: v1\n# kind: Pod\n",
      "k8s/values.yaml": "db:\n  kind: postgres\n",
      "k8s/kind.yaml": "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n",
      "k8s/README.md": "apiVersion: v1",
    });
    const { objects, skipped } = await renderManifests(tools(dir), ["k8s"]);
    expect(objects.map(({ metadata }) => metadata.name)).toEqual(["a", "b", "c", "d", "e"]);
    expect([objects[0].data.text, objects[4].spec]).toEqual(["x\ny\n", { mode: 0o644, hostPID: false, args: ["a"] }]);
    expect(skipped).toContain("k8s/values.yaml");
  });

  test.each([
    [{ "k8s/a.yaml": "apiVersion: v1\nkind: Pod\na: b: c\n" }, /k8s\/a\.yaml.* line 3/, "correct the file"],
    [{ "k8s/a.yaml": "apiVersion: v1\ndata: {k: hunter2}\n" }, /k8s\/a\.yaml": a document has no kind$/, "correct"],
    [{ "k8s/a.JSON": '{\n"apiVersion": "v1",\n"data": "hunter2"\n}' }, /a document has no kind$/, "correct"],
    [{ "k8s/dev/kustomization.yaml": "" }, /k8s\/dev\/kustomization\.yaml/, 'write `kustomize: "k8s/dev"`'],
    [{}, /there is no file or folder k8s/, "{workdir}"],
  ])("%j fails with the file and the way out", async (files, message, help) => {
    const error = await failureOf(renderManifests(tools(folder(files)), ["k8s"]));
    expect(error).toBeInstanceOf(Failure);
    expect([error.message, error.blame.help]).toEqual([expect.stringMatching(message), expect.stringContaining(help)]);
  });
});

test("a kustomization is built with its base, and all that it reads is among its inputs", async () => {
  const dir = folder({
    "base/kustomization.yaml": { resources: ["a.yaml"], configMapGenerator: [{ name: "g", files: ["x=app.js"] }] },
    "base/a.yaml": map("a"),
    "base/app.js": "1",
    "dev/kustomization.yaml": { resources: ["../base"], namePrefix: "dev-" },
    "bad/kustomization.yaml": { resources: ["gone.yaml"] },
  });
  const { objects, inputs } = await renderKustomization(tools(dir), "dev");
  expect(objects.map(nameOf)).toEqual(["ConfigMap/dev-a", expect.stringMatching(/^ConfigMap\/dev-g-/)]);
  const read = ["dev/kustomization.yaml", "base/kustomization.yaml", "base/a.yaml", "base/app.js"];
  expect(inputs.toSorted()).toEqual(read.map((file) => join(dir, file)).toSorted());
  expect((await failureOf(renderKustomization(tools(dir), "bad"))).message).toContain("bad/gone.yaml");
});

describe.each([
  [4, process.env.PATH],
  [3, `${process.env.TEST_HELM3}:${process.env.PATH}`],
])("Helm %i", (_, PATH) => {
  const chartOf = (path, name, data, more) => ({
    [`${path}/Chart.yaml`]: { apiVersion: "v2", name, version: "1.0.0", ...more },
    [`${path}/templates/map.yaml`]: `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  v: ${data}\n`,
  });
  const render = (dir, release, home = folder()) =>
    renderChart(tools(dir, { PATH, HOME: home }), {
      ...{ chart: "app", values: [], set: {}, namespace: "run", scratch: folder() },
      ...release,
    });

  test("gets values, `set` and the cluster's capabilities, gives crds/, and cannot look anything up", async () => {
    const seen = `list .Release.Name .Release.Namespace .Values .Capabilities.KubeVersion.Minor
      (.Capabilities.APIVersions.Has "a.example/v1/Thing") (lookup "v1" "Namespace" "" "default")`;
    const dir = folder({
      ...chartOf("app", "shop", `{{ ${seen} | toJson | quote }}`),
      "app/values.yaml": { a: { kept: 1, over: 1 }, gone: 1 },
      "app/crds/c.yaml": {
        apiVersion: "apiextensions.k8s.io/v1",
        kind: "CustomResourceDefinition",
        metadata: { name: "c" },
      },
      "ci, local.yaml": { a: { over: 2, last: 2 } },
    });
    const { objects } = await render(dir, {
      values: ["ci, local.yaml"],
      set: { "a.last": "x,y=\\{z}\n", "b\\.c": [true], gone: null },
      cluster: { version: "v1.29.3", kinds: [{ apiVersion: "a.example/v1", kind: "Thing" }] },
    });
    expect(objects.map(nameOf)).toEqual(["CustomResourceDefinition/c", "ConfigMap/shop"]);
    const values = { a: { kept: 1, over: 2, last: "x,y=\\{z}\n" }, "b.c": [true] };
    expect(JSON.parse(objects[1].data.v)).toEqual(["shop", "run", values, "29", true, {}]);
  });

  test("takes local dependencies as they are now, fetches the others, and writes nothing of the user's", async () => {
    const served = folder(chartOf("remote", "remote", "fetched"));
    const server = createServer(({ url }, response) => response.end(readFileSync(join(served, url))));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close());
    const dependency = (name, repository) => ({ name, version: "1.0.0", repository });
    const common = dependency("common", "file://../common");
    const dir = folder({
      ...chartOf("app", "app", "own", {
        dependencies: [common, dependency("remote", `http://127.0.0.1:${server.address().port}`)],
      }),
      ...chartOf("common", "common", "old"),
    });
    await execa(
      "sh",
      ["-c", `helm package remote && helm repo index . && helm package "$0/common" -d "$0/app/charts"`, dir],
      { cwd: served },
    );
    write(dir, chartOf("common", "common", "new"));
    const [before, home] = [readdirSync(dir, { recursive: true }), folder()];

    const { objects, inputs } = await render(dir, {}, home);
    expect(objects.map(({ data }) => data.v).toSorted()).toEqual(["fetched", "new", "own"]);
    expect(inputs).toEqual([join(dir, "app"), join(dir, "common")]);
    expect([readdirSync(dir, { recursive: true }), existsSync(join(home, ".config"))]).toEqual([before, false]);
  });

  test("a fault names its template", async () => {
    const required = await failureOf(render(folder(chartOf("app", "app", '{{ required "set a" .Values.a }}'))));
    expect(required).toMatchObject({
      name: "Failure",
      message: expect.stringMatching(/templates\/map\.yaml:6.*set a/s),
    });
    const dir = folder({ ...chartOf("app", "app", "x"), "app/templates/bad.yaml": "apiVersion: v1\ndata: {}\n" });
    expect((await failureOf(render(dir))).message).toMatch(/app\/templates\/bad\.yaml: .*has no kind$/);
  });
});
