import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renderShell } from "../../src/manifest/template.js";
import { folder } from "../support/repo.js";
import { scopeWith } from "./support.js";

const AWKWARD = `a  b * 'c' "d" $HOME $(touch ran) \`touch ran\`; touch ran \\ \\n\nEOF\n) } # é`;

function sh(template, value, { shell = ["sh"], cwd = folder() } = {}) {
  const { script, env } = renderShell(template, scopeWith({ s: { v: value } }));
  const [file, ...args] = shell;
  const output = execFileSync(file, [...args, "-c", script], {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
  expect(readdirSync(cwd)).toEqual([]);
  return output;
}

// macOS and Fedora have bash as sh.
describe.each([{ shell: ["sh"] }, { shell: ["bash", "--posix"] }])("under $shell", ({ shell }) => {
  test.each([
    ["printf '[%s]' {{s.v}}", "[@]"],
    ["printf '[%s]' a{{s.v}}{{s.v}}b", "[a@@b]"],
    ["printf '[%s]' 'a {{s.v}} b'", "[a @ b]"],
    [`printf '[%s]' "it's {{s.v}}"`, "[it's @]"],
    [`printf '[%s]' "\\"{{s.v}}" \\'{{s.v}}`, `["@]['@]`],
    [`printf '[%s]' "\\{{s.v}}" \\{{s.v}} "\${{s.v}}" \${{s.v}}`, "[\\@][@][$@][$@]"],
    [`printf '[%s]' "$(printf %s '{{s.v}}' {{s.v}})"`, "[@@]"],
    ["printf '[%s]' \"`printf %s '{{s.v}}' \\\"{{s.v}}\\\"`\"", "[@@]"],
    [`printf '[%s]' "$(case a in (b) ;; (a) printf %s {{s.v}};; esac)" {{s.v}}`, "[@][@]"],
    [`printf '[%s]' \${UNSET:-{{s.v}}} "\${UNSET:-'{{s.v}}'}"`, "[@]['@']"],
    [`x={{s.v}}.txt; printf '[%s]' "\${x#{{s.v}}}"`, "[.txt]"],
    ["# it's {{s.v}} {{s.missing}}\nprintf '[%s]' a#{{s.v}}", "[a#@]"],
    [`cat <<EOF\nit's "{{s.v}}"\nEOF\nprintf '[%s]' {{s.v}}`, `it's "@"\n[@]`],
    ["cat <<'EOF'\n$HOME `x` \\{{s.v}} \\\nEOF\nprintf '[%s]' {{s.v}}", "$HOME `x` \\@ \\\n[@]"],
    ['cat <<-"A B"; cat <<\\C\n\t{{s.v}}\n\tA B\n{{s.v}}$\nC', "@\n@$\n"],
    [`sh -c 'printf "[%s]" "$1"' sh {{s.v}}`, "[@]"],
    ["printf '[%s]' $((1 << 2)) {{s.v}}", "[4][@]"],
  ])("a value stays one piece of text in %j", (template, expected) => {
    expect(sh(template, AWKWARD, { shell })).toBe(expected.replaceAll("@", () => AWKWARD));
  });

  test("a value stays one piece of text in generated scripts", () => {
    const cwd = folder();
    const value = fc.array(fc.constantFrom(...AWKWARD, "$(touch ran)", "\nEOF\n"), { maxLength: 12 });
    fc.assert(
      fc.property(fc.array(command, { minLength: 5, maxLength: 10 }), value, (commands, pieces) => {
        const [template, text] = [commands.join("\n"), pieces.join("")];
        // The shell itself says what the script means when the value is a plain word.
        const plain = sh(template.replaceAll("{{s.v}}", "@"), "", { shell, cwd });
        expect(sh(template, text, { shell, cwd })).toBe(plain.replaceAll("@", () => text));
      }),
      { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) },
    );
  });
});

const joined = (...pieces) =>
  fc.array(fc.oneof({ maxDepth: 3 }, ...pieces), { maxLength: 3 }).map((all) => all.join(""));
const hole = fc.constant("{{s.v}}");
const { command } = fc.letrec((tie) => {
  const substitution = tie("command").map((inner) => `$(${inner}\n)`);
  const backticks = tie("print").map((inner) => `\`${inner.replace(/[`\\]/g, "\\$&")}\``);
  const expanded = [hole, fc.constantFrom(" ", "'", "#", ")", "\\$", "\\\\", "<<X", "$((1+(2)))"), substitution];
  return {
    word: joined(
      hole,
      fc.constantFrom("a", "a#", "\\'", '\\"', "\\ ", "${UNSET:-{{s.v}}}"),
      joined(hole, fc.constantFrom('"', "\\", "$(", "`", " #", "\n")).map((inner) => `'${inner}'`),
      joined(...expanded).map((inner) => `"${inner}"`),
    ),
    print: fc
      .array(tie("word"), { maxLength: 2 })
      .map((words) => `printf '[%s]' ${words.map((w) => `x${w}`).join(" ")}`),
    command: fc.oneof(
      { maxDepth: 2 },
      fc.constant("printf '[%s]' x{{s.v}}"),
      tie("print"),
      tie("print").map((print) => `${print} # it's "{{s.v}}`),
      tie("print").map((print) => `case a in b) ;; a) ${print};; esac`),
      backticks.map((inner) => `y=${inner}; printf '[%s]' "$y"`),
      joined(hole, fc.constantFrom(" ", "'", '"', "\\$", "$(printf '[%s]' {{s.v}})")).map(
        (body) => `cat <<EOF\n${body}.\nEOF`,
      ),
      joined(hole, fc.constantFrom("$x", "`", "\\", "'", '"', "\n")).map((body) => `cat <<'EOF'\n${body}.\nEOF`),
    ),
  };
});

test("secrets and paths travel in variables, never in the script", () => {
  expect(renderShell("cd {workdir} && login '{secret.TOKEN}'", scopeWith())).toEqual({
    script: `cd "\${TESTENV_VALUE_1}" && login ''"\${TESTENV_VALUE_2}"''`,
    env: { TESTENV_VALUE_1: "/my work/it's", TESTENV_VALUE_2: "secret of TOKEN" },
  });
});

test("arithmetic takes whole numbers only", () => {
  expect(sh("echo $(( {{s.v}} + {api_port} ))", 2)).toBe("4003\n");
  expect(() => sh("echo $(( {{s.v}} + 1 ))", "a[$(touch ran)]")).toThrow("is not a whole number");
});

test.each([
  "sh -c 'echo {{s.v}}'",
  'env A=1 /bin/bash -ec "echo {{s.v}}"',
  "eval echo {{s.v}}",
  "sh <<EOF\necho {{s.v}}\nEOF",
])("a response that a second shell would run is refused in %j", (template) => {
  expect(sh(template, "id-7")).toBe("id-7\n");
  expect(() => sh(template, "x; touch ran")).toThrow("{{s.v}} stands in a script for a second shell");
});

test("any text can be rendered, and no value enters the script", () => {
  const pieces = fc.constantFrom(
    ..."'\"`\\$(){}#<\n -;",
    "{{s.v}}",
    "<<",
    "EOF",
    "$(",
    "${",
    "case ",
    "esac",
    "{slot}",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30, size: "max" }), (all) => {
      const scope = { ...scopeWith({ s: { v: 77 } }), fixed: () => "77" };
      expect(renderShell(all.join(""), scope).script).not.toMatch(/77|\0/);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
