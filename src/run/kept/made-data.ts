import { relative } from "node:path";
import type { FileChange } from "../../host/file-changes.js";
import { within } from "../../isolation/paths.js";
import type { Sources, WatchRule } from "../../providers/provider.js";

/** Tools note in the database that such a file has run, and never run it again. */
const MIGRATION = /(^|\/)(migrations?|migrate|changelog|alembic\/versions)\//;
const SEED = /(^|\/)seed(s|ers?)?(\/|\.\w+$)|\.sql$/;
const FIXTURE = /(^|\/)fixtures?\/|\.([ct]sv|(nd)?json|jsonl|ya?ml|xml|dump)$/;

/** How a file gets into the stack: by mounts and images, and by the rules that take it in. */
interface Ways {
  holders: { service?: string; path: string }[];
  rules: WatchRule[];
  /** The services of which a rule says that they do not read it. */
  unconcerned: string[];
}

interface Launch {
  repo: string;
  oneShots: NonNullable<Sources["oneShots"]>;
  hasSteps: boolean;
  settingFiles: string[];
}

/** Why a new launch would have other data than the kept stack gets by running its one-shots again. It follows the path. */
export function dataOutdatedBy(
  { path, kind }: Pick<FileChange, "path" | "kind">,
  { holders, rules, unconcerned }: Ways,
  { repo, oneShots, hasSteps, settingFiles }: Launch,
): string | undefined {
  const isOneShot = (service = ""): boolean => Object.hasOwn(oneShots, service);
  const all = [...holders, ...rules];
  const byOneShots = all.filter(({ service }) => isOneShot(service));
  const name = relative(repo, path).toLowerCase();
  const isMigration = all.length > 0 && MIGRATION.test(name);
  if (kind === "new") {
    if (!isMigration) return undefined;
    if (hasSteps) return "is a new migration, which the manifest's steps may apply";
    const [later] =
      Object.entries(oneShots).find(([, first]) => byOneShots.some(({ service = "" }) => first.includes(service))) ??
      [];
    return later && `is a new migration, which a launch applies before ${later} runs`;
  }
  if (isMigration) return `was ${kind}, and the data may have been migrated by it`;

  // One that waits for no server, such as a build of assets, overwrites its own files.
  const usesServer = ({ service = "" }): boolean => isOneShot(service) && !oneShots[service]?.every(isOneShot);
  const isOnlyTheirs = byOneShots.length === all.length;
  const isFixture = FIXTURE.test(name) && !settingFiles.includes(path);
  const maker =
    rules.find((rule) => usesServer(rule) && rule.action === "restart" && rule.include?.length) ??
    byOneShots.find((it) => SEED.test(name) || (isOnlyTheirs && usesServer(it) && !within(repo, it.path))) ??
    byOneShots.find((it) => isFixture && usesServer(it) && !unconcerned.includes(it.service ?? ""));
  return maker && `was ${kind}, and the data still holds what ${maker.service} made from it`;
}
