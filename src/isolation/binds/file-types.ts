/* What the files and folders that tools and databases make look like. */

/** Pages and fonts (`support`) and `json` come with programs, but on their own they could as well be data. */
export type FileType =
  "database" | "log" | "report" | "program" | "setting" | "support" | "json" | "placeholder" | "other";

/** These keep an empty folder in git. What else is in that folder is data. */
export const KEEPERS = /^\.(gitkeep|keep|gitignore|empty|placeholder)$/;

const BY_NAME: [FileType, RegExp][] = [
  ["placeholder", KEEPERS],
  ["placeholder", /^(\.DS_Store|Thumbs\.db|(README|LICEN[CS]E)(\.\w+)?)$/],
  ["database", /\.(sqlite3?|rdb|aof|duckdb|mv\.db|mdb)$|\.(db|sqlite3?)-(wal|shm|journal)$/i],
  ["log", /\.(log(\.[\d-]+)?(\.gz)?|pid)$|^(nohup\.out|\.\w+_history)$/],
  [
    "report",
    /^(TEST-.*|(.*[-_.])?[jxn]unit.*|(test[-_.]?)?(results?|report)|coverage.*|clover|cobertura.*|jacoco.*|rspec)\.xml$|\.(trx|lcov|coverprofile)$|^(\.coverage|lcov\.info|cover(age)?\.out|coverage\.(json|txt)|coverage-\w+\.json)$/,
  ],
  [
    "program",
    /\.([cm]?[jt]sx?|map|s?css|less|vue|svelte|wasm|node|py[cio]?|rb|erb|php|phar|pl|lua|(ba|z)?sh|go|rs|java|kt|scala|class|[jw]ar|exs?|beam|[ch](pp)?|cs|dll|pdb|exe|so(\.\d+)*|dylib|[ao]|whl|mo|tsbuildinfo)$/i,
  ],
  [
    "setting",
    /\.(conf(ig)?|cf|cfg|cnf|ini|toml|ya?ml|properties|env|hcl|tfvars|acl|template|tmpl|lock|iml|code-workspace|pem|crt|cer|csr|der|srl|key|pub|p12|pfx|jks|keystore)$/i,
  ],
  [
    "setting",
    /^\.env|^\.\w+(rc|ignore)$|^\.ht(access|passwd)$|^\.[\w-]+-versions?$|^[A-Z][a-z]+file$|^requirements.*\.txt$/,
  ],
  [
    "setting",
    /(config|settings|secrets?|credentials|service.?account|manifest|lock|^package|\blocal)\b[\w.-]*\.json$/i,
  ],
  ["json", /\.json$/i],
  ["support", /\.(xml|html?|mdx?|rst|svg|ico|woff2?|[ot]tf|eot)$/i],
];

const BY_HEADER: [FileType, RegExp][] = [
  // SQLite, Redis, DuckDB and Bolt.
  ["database", /^(SQLite format 3\0|REDIS\d{4}|.{8}DUCK|.{16}\xed\xda\f\xed)/s],
  ["program", /^(#!|.ELF|[\xcf\xca][\xfa\xfe][\xed\xba][\xfe\xbe])/s],
  ["setting", /^(-----BEGIN |ssh-)/],
];

/** Files that a database server keeps at the top of its folder. */
export const SERVER_MARKERS =
  /^(PG_VERSION|ibdata1|mysql\.ibd|aria_log_control|WiredTiger|appendonly\.aof\.manifest|master\.mdf|\.minio\.sys|mnesia|node\.lock|meta\.properties|MANIFEST-\d{6}|chunks_head|influxd\.bolt|raft_state\.json)$/;

/** Files at the top of a project, a built site or an environment. */
export const PROJECT_MARKERS =
  /^(index\.html|package\.json|composer\.json|pyproject\.toml|pyvenv\.cfg|go\.mod|Cargo\.toml|Gemfile|pom\.xml|Dockerfile|\.git)$/;

/** Where package managers, compilers and editors put their files. */
export const TOOL_FOLDERS =
  /^(node_modules|bower_components|vendor|deps|_build|dist|build|target|obj|__pycache__|.*\.egg-info|\.?venv|\.(git|testenv|yarn|pnpm-store|bundle|next|nuxt|output|svelte-kit|astro|angular|tox|nox|terraform|husky|idea|vscode|vs))$/;

/** Where test runners put their reports. */
export const REPORT_FOLDERS =
  /^(coverage|htmlcov|\.nyc_output|[Tt]est[-_]?([Rr]esults|reports?|output)|(playwright|mochawesome|surefire|failsafe|junit)-reports?|allure-results)$/;

/** Folders of logs, caches and test reports: a program does without them, and they may hold real data. */
export const DISPOSABLE_FOLDERS = new RegExp(
  `${/^(\.?te?mp|logs?|\.?cache|\.[\w-]+[_-]cache|\.(npm|turbo|hypothesis))$/.source}|${REPORT_FOLDERS.source}`,
);

/** `header` gives the file's first bytes, as Latin-1. */
export function typeOfFile(name: string, header: () => string): FileType {
  const named = BY_NAME.find(([, pattern]) => pattern.test(name));
  if (named?.[0] === "support" && name.endsWith(".xml") && header().includes("<testsuite")) return "report";
  if (named) return named[0];
  const start = header();
  return BY_HEADER.find(([, pattern]) => pattern.test(start))?.[0] ?? "other";
}
