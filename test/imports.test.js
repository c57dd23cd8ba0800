import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "./support/repo.js";

test("no source file is in an import cycle, through types and import() either", () => {
  const importsOf = (file) =>
    [...readFileSync(join(root, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g)].map(([, path]) =>
      join(dirname(file), `${path}.ts`),
    );
  const files = readdirSync(join(root, "src"), { recursive: true }).filter((file) => file.endsWith(".ts"));
  const graph = new Map(files.map((file) => [join("src", file), importsOf(join("src", file))]));
  const reachesItself = (file) => {
    const reached = new Set(graph.get(file));
    for (const other of reached) for (const next of graph.get(other) ?? []) reached.add(next);
    return reached.has(file);
  };
  expect(graph.size).toBeGreaterThan(100);
  expect([...graph.keys()].filter(reachesItself)).toEqual([]);
});
