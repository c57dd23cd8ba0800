import { git } from "../repo.js";

const BOT = { id: 41898282, login: "github-actions[bot]", type: "Bot" };

export const FORBIDDEN = { status: 403, json: { message: "Resource not accessible by integration" } };
const NOT_FOUND = { status: 404, json: { message: "Not Found" } };

export function restApi(github) {
  return ({ method, path, query, headers, bytes }) => {
    const request = { method, path, query, body: bytes.length > 0 ? JSON.parse(bytes) : undefined };
    const answer = headers.authorization
      ? (github.intercept(request) ?? route(github, request))
      : { status: 401, json: { message: "Requires authentication" } };
    github.requests.push({ ...request, answer });
    return answer;
  };
}

function route(github, request) {
  const line = `${request.method} ${request.path.replace("/repos/acme/shop", "")}`;
  for (const [pattern, answer] of Object.entries(ROUTES)) {
    const match = new RegExp(`^${pattern}$`).exec(line);
    if (match) return answer(github, request, ...match.slice(1).map(decodeURIComponent)) ?? NOT_FOUND;
  }
  return NOT_FOUND;
}

const ROUTES = {
  "GET /user": () => FORBIDDEN,
  "GET /actions/artifacts": ({ artifacts }, { query }) => listArtifacts(artifacts, query),
  "GET /actions/runs/(\\d+)/artifacts": (github, { query }, id) =>
    listArtifacts(github.artifactsOf({ id: +id }), query),
  "GET /actions/artifacts/(\\d+)/zip": (github, _, id) => {
    const artifact = github.artifacts.find((each) => each.id === +id);
    if (artifact?.expired) return { status: 410, json: { message: "Artifact has expired" } };
    return artifact && { status: 302, headers: { location: `${github.resultsUrl}/downloads/${id}.zip?sig=signed` } };
  },
  "GET /actions/runs": ({ runs }, { query }) => {
    const found = runs.filter((run) => allows(query.head_sha, run.head_sha) && allows(query.branch, run.head_branch));
    return { json: { total_count: found.length, workflow_runs: page(found.toReversed(), query) } };
  },
  "GET /actions/runs/(\\d+)": ({ runs }, _, id) => {
    const run = runs.find((each) => each.id === +id);
    return run && { json: run };
  },
  "GET /commits": ({ origin }, { query }) => {
    const commits = ask(origin, "rev-list", query.sha)?.split("\n");
    return commits && { json: page(commits, query).map((sha) => ({ sha })) };
  },
  "GET /compare/(.+)\\.\\.\\.(.+)": ({ origin }, _, base, head) => {
    const sha = ask(origin, "merge-base", base, head);
    return sha && { json: { merge_base_commit: { sha } } };
  },
  "GET /issues/(\\d+)/comments": ({ comments }, { query }) => ({ json: page(comments, query) }),
  "POST /issues/(\\d+)/comments": ({ comments }, { body }) => {
    return (
      tooLong(body) ?? {
        status: 201,
        json: comments[comments.push({ id: comments.length + 1, user: BOT, ...body }) - 1],
      }
    );
  },
  "PATCH /issues/comments/(\\d+)": ({ comments }, { body }, id) => {
    const comment = comments.find((each) => each.id === +id);
    return tooLong(body) ?? (comment && { json: Object.assign(comment, body) });
  },
};

function listArtifacts(artifacts, query) {
  const found = artifacts.filter(({ name }) => allows(query.name, name)).sort((a, b) => b.id - a.id);
  return { json: { total_count: found.length, artifacts: page(found, query) } };
}

function page(items, { page = 1, per_page = 30 }) {
  const size = Math.min(per_page, 100);
  return items.slice((page - 1) * size, page * size);
}

function allows(filter, value) {
  return filter === undefined || filter === value;
}

function tooLong({ body }) {
  return body.length > 65_535 ? { status: 422, json: { message: "Body is too long" } } : undefined;
}

function ask(origin, ...args) {
  try {
    return git(origin, ...args);
  } catch {
    return undefined;
  }
}
