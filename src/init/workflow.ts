import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { git } from "../host/git.js";
import { slug } from "../manifest/slug.js";
import { inline } from "./manifest.js";

const ENV_EXAMPLES = [".env.example", ".env.sample", ".env.template", ".env.dist"];

export interface Workflow {
  path: string;
  text: string;
  /** What the user must still do for it to pass. */
  notes: string[];
}

/** The GitHub workflow that gates pull requests on the manifest in `folder`, and where it goes. */
export async function draftWorkflow(folder: string, secrets: string[], steps: string[] = []): Promise<Workflow> {
  const [up = "", branch] = await Promise.all([git(folder, ["rev-parse", "--show-cdup"]), defaultBranch(folder)]);
  const root = join(folder, up);
  const inside = relative(root, folder);
  const name = inside === "" ? "testenv" : `testenv-${slug(inside)}`;
  const env = secrets.map((secret) => `          ${secret}: \${{ secrets.${secret} }}`);
  const ignored = existsSync(join(folder, ".env")) && (await git(folder, ["check-ignore", ".env"]));
  const example = ignored ? (await git(folder, ["ls-files", ...ENV_EXAMPLES]))?.split("\n")[0] : undefined;
  const remedy = example ? `the workflow copies ${example}` : "add a step to the workflow that writes it";
  const notes = [
    ...(secrets.length > 0 ? [`Add these to the repository's Actions secrets: ${secrets.join(", ")}.`] : []),
    ...(ignored ? [`Git ignores .env, so CI will not have it: ${remedy}.`] : []),
  ];
  const lines = [
    `name: ${name}`,
    "on:",
    "  push:",
    `    branches: ${inline([branch])} # stores the results that pull requests are compared with`,
    "  pull_request:",
    "  merge_group:",
    "permissions:",
    "  contents: read",
    "  actions: read # to read the stored results",
    "  pull-requests: write # to comment",
    "jobs:",
    `  ${name}:`,
    "    runs-on: ubuntu-latest",
    "    steps:",
    "      - uses: actions/checkout@v5",
    "        with:",
    "          persist-credentials: false # or the tests could read the token in .git/config",
    ...(example ? [`      - run: cp ${example} .env`] : []),
    ...(example && inside !== "" ? [`        working-directory: ${inline(inside)}`] : []),
    ...steps.map((line) => `      ${line}`),
    "      - uses: horus/testenv@v1",
    "        with:",
    ...(inside === "" ? [] : [`          manifest: ${inline(inside)}`]),
    "          comment: true",
    ...(env.length > 0 ? ["        env:", ...env] : []),
  ];
  return { path: join(root, ".github/workflows", `${name}.yml`), text: `${lines.join("\n")}\n`, notes };
}

async function defaultBranch(folder: string): Promise<string> {
  const [remote, usual, current] = await Promise.all([
    git(folder, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"]),
    git(folder, ["branch", "--list", "--format=%(refname:short)", "main", "master"]),
    git(folder, ["symbolic-ref", "--short", "HEAD"]),
  ]);
  return remote?.replace(/^origin\//, "") || usual?.split("\n")[0] || current || "main";
}
