import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import * as library from "../../src/library/index.js";
import * as testing from "../../src/testing/index.js";
import { root } from "../support/repo.js";

const read = (name) => readFileSync(join(root, name), "utf8");
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
  ...globSync("examples/{,*/}README.md", { cwd: root }),
];
const inHelp = Object.fromEntries(
  createProgram(() => {}).commands.map((command) => [command.name(), command.options.map(({ long }) => long).sort()]),
);

/** Each command of the page's tables, with the flags that are listed for it. */
function documented(page) {
  const commands = Object.fromEntries([...page.matchAll(/^\| `([a-z]+)\b[^`]*` \|/gm)].map(([, name]) => [name, []]));
  for (const [, flag, names] of page.matchAll(/^\| `(--[a-z-]+)[^`]*` \| ([a-z, ]+) \|/gm)) {
    for (const name of names.split(", ")) commands[name] = [...(commands[name] ?? []), flag].sort();
  }
  return commands;
}

test("docs/cli.md lists exactly the commands and flags of the help", () => {
  const page = read("docs/cli.md");
  expect(Object.keys(inHelp)).toContain("run");
  expect(documented(page)).toEqual(inHelp);
  expect(documented(page.replace("`--keep`", "`--kept`"))).not.toEqual(inHelp);
  expect(documented("")).not.toEqual(inHelp);
});

test("every testenv command line in the docs uses flags that exist", () => {
  const used = pages.flatMap((name) =>
    [...read(name).matchAll(/(?:^|`|npx )testenv ([a-z]+)([^`\n#]*)/gm)]
      .filter(([, command]) => command in inHelp && command !== "exec")
      .flatMap(([, command, rest]) => (rest.match(/(?<= )--[a-z-]+/g) ?? []).map((flag) => ({ name, command, flag }))),
  );
  expect(used.length).toBeGreaterThan(0);
  expect(used.filter(({ command, flag }) => !inHelp[command].includes(flag))).toEqual([]);
});

test("every export of the package is in the docs", () => {
  const manual = pages.map(read).join("\n");
  const names = [...Object.keys(library), ...Object.keys(testing)];
  expect(names).toContain("deployStack");
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(manual))).toEqual([]);
});

test("every link between pages leads to a file and a heading", () => {
  const anchors = (text) =>
    [...text.matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = pages.flatMap((name) =>
    [...read(name).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, path, anchor]) => ({
      name,
      to: path ? join(dirname(name), path) : name,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(0);
  expect(
    links.filter(({ to, anchor }) => !existsSync(join(root, to)) || (anchor && !anchors(read(to)).includes(anchor))),
  ).toEqual([]);
});

test("the manual's contents list every page", () => {
  const contents = read("docs/README.md");
  const listed = (name) => name === "docs/README.md" || contents.includes(`(${basename(name)})`);
  expect(pages.filter((name) => name.startsWith("docs/") && !listed(name))).toEqual([]);
});

test("every message that the troubleshooting page quotes is in the source", () => {
  const source = globSync("src/**/*.ts", { cwd: root }).map(read).join("\n");
  const quoted = [...read("docs/troubleshooting.md").matchAll(/^\| `([^`]+)`/gm)].map(([, message]) => message);
  const fixedParts = quoted.flatMap((message) => message.split(/\b[A-Z]{3,}\b|\.\.\./)).map((part) => part.trim());
  expect(quoted.length).toBeGreaterThan(20);
  expect(fixedParts.filter((part) => !source.includes(part))).toEqual([]);
});
