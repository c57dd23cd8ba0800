import { describe, expect, test } from "vitest";
import { parseInvocation } from "../../../src/platforms/docker/engine/compose-args.js";
import { readReport } from "../../../src/providers/provisioner/report.js";
import { namesDocker, plainCommands } from "../../../src/providers/provisioner/script.js";

describe("plain commands", () => {
  const found = (script) => plainCommands(script).map(({ prelude, words }) => [...prelude, words.join(" ")].join("; "));

  test.each([
    ['docker compose -p "a b" up -d >/dev/null 2>&1', ['docker compose -p "a b" up -d']],
    ["cd deploy && env A='x;y' docker-compose \\\n  up # start", ["cd deploy; A='x;y'; docker-compose up"]],
    [
      "export A=1\nmake && docker compose build; docker compose up | tee log",
      ["export A=1; docker compose build", "export A=1; docker compose up"],
    ],
    ["echo 'docker compose up'", []],
    ["docker compose -p $(cat name) up", []],
    ["docker compose pull; . ./settings; docker compose up", ["docker compose pull"]],
    ["if true; then docker compose up; fi", []],
    ["(cd a; docker compose up)", []],
    ["time docker compose pull & ! A=1 exec docker compose up", ["docker compose pull", "A=1; docker compose up"]],
    ['docker compose -p "${A:-$(id -u)}" up', []],
    ["docker compose -p '$(a)' up", ["docker compose -p '$(a)' up"]],
    ["cat <<EOF\ndocker compose up\nEOF", []],
  ])("in %j", (script, expected) => expect(found(script)).toEqual(expected));

  test("a command knows whether another program runs before it", () => {
    const commands = plainCommands("set -e; cd a; docker compose pull; ./generate; docker compose up");
    expect(commands.map(({ afterOthers }) => afterOthers)).toEqual([false, true]);
  });
});

test("a script needs Docker when a command of it names the CLI", () => {
  const scripts = [
    "if true; then sudo /usr/bin/docker run x; fi",
    "docker-compose up",
    "./up # docker",
    "cd docker-free",
  ];
  expect(scripts.map(namesDocker)).toEqual([true, true, false, false]);
});

test.each([
  [
    "-f a.yml --profile=x -p n up -d --wait-timeout 5 web db",
    { flags: ["--file=a.yml", "--profile=x"], project: "n", verb: "up", services: ["web", "db"] },
  ],
  ["up --pull always --scale web=2", { options: ["--pull=always", "--scale=web=2"], services: [] }],
  ["build --pull web", { services: ["web"] }],
  ["run --rm -v a:/b -e A=b job ls -l", { services: ["job"] }],
  ["down -vt 0 --rmi all", { options: ["-v", "-t=0", "--rmi=all"], services: [] }],
  ["-pn run -t -eA=b job ls", { project: "n", options: ["-t", "-e=A=b"], services: ["job"] }],
])("the command line %s is taken apart", (line, expected) =>
  expect(parseInvocation(line.split(" "))).toMatchObject(expected),
);

describe("a provisioner's report", () => {
  test("is found among other output, on one line or several", () => {
    const expected = { reported: { slot: "2" }, ports: { my_api: 9701 } };
    expect(readReport('starting\n{"slot": 2, "ports": {"my-api": "9701"}}\n{"level": "info"}\ndone\n')).toEqual(
      expected,
    );
    expect(readReport('{\n  "slot": 2,\n  "ports": {\n    "my-api": 9701\n  }\n}\ndone')).toEqual(expected);
    expect(readReport("{ no json }\n[1]")).toEqual({});
  });

  test("with a value of the wrong kind is an error that names it", () => {
    expect(() => readReport('{"ports": {"api": 70000}}')).toThrow(
      'the provisioner printed 70000 for "ports.api", which must be a port',
    );
    expect(() => readReport('{"project": []}')).toThrow('the provisioner printed [] for "project", which must be text');
  });
});
