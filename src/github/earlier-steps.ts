import { parse } from "yaml";
import { fileAt } from "../host/git-history.js";

interface Job {
  needs?: unknown;
  steps?: { uses?: string; run?: string }[];
}

const FOLLOWING_EVENTS = ["deployment_status", "workflow_run"];
const PREPARING_ACTION =
  /^(?:actions\/(?:checkout|cache|setup-\w+)|pnpm\/action-setup|astral-sh\/setup-uv|ruby\/setup-ruby|oven-sh\/setup-bun|docker\/(?:login|setup-\w+)-action)@/;
/** What these leave in the working tree, the run of the base looks at by itself. */
const PREPARING_COMMAND =
  /^(?:|#.*|cp \S*\.env\S* \S*\.env\S*|corepack enable|(?:npm ci|(?:npm|pnpm|yarn|bundle) install|uv sync)(?: --(?!global|location)\S+)*|(?:python3? -m )?pip3? install(?: -r \S+)+|npx playwright install(?: [\w-]+)*)$/;

/** Whether the workflow shows that this job waited for other work, or did more before this step than prepare its tools. */
export async function followsOtherWork(env: NodeJS.ProcessEnv = process.env): Promise<boolean> {
  const { GITHUB_WORKFLOW_SHA: commit, GITHUB_ACTION_REPOSITORY: action, GITHUB_WORKSPACE: cwd } = env;
  const path = /\.github\/workflows\/[^@]+/.exec(env.GITHUB_WORKFLOW_REF ?? "")?.[0];
  if (FOLLOWING_EVENTS.includes(env.GITHUB_EVENT_NAME ?? "")) return true;
  if (!commit || !path || !action || !cwd) return false;
  // GitHub has run this very text, so it is a valid workflow.
  const text = await fileAt({ cwd }, commit, path);
  const { needs, steps = [] }: Job = parse(text ?? "")?.jobs?.[env.GITHUB_JOB ?? ""] ?? {};
  const isOwn = (uses = ""): boolean => uses.toLowerCase().startsWith(`${action.toLowerCase()}@`);
  const own = steps.findLastIndex(({ uses }) => isOwn(uses));
  if (needs !== undefined) return true;
  return !steps.slice(0, Math.max(own, 0)).every(({ uses, run }) => {
    if (uses !== undefined) return isOwn(uses) || PREPARING_ACTION.test(uses);
    return String(run)
      .split(/\n|&&/)
      .every((line) => PREPARING_COMMAND.test(line.trim()));
  });
}
