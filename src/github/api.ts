import { setTimeout as sleep } from "node:timers/promises";
import type { getOctokit } from "@actions/github";
import type { Endpoints } from "@octokit/types";
import { messageOf } from "../errors.js";

const REQUEST_TIMEOUT_MS = 60_000;
const MAX_WAIT_MS = 60_000;
const MAX_TRIES = 3;

type Given<Route extends keyof Endpoints> = Omit<Endpoints[Route]["parameters"], "owner" | "repo"> & {
  request?: { parseSuccessResponseBody: false };
};

export type Answer<Route extends keyof Endpoints> = Endpoints[Route]["response"]["data"];

export interface Access {
  apiUrl: string;
  owner: string;
  repo: string;
  token: string | undefined;
  signal?: AbortSignal;
}

/** This repository's REST API, for one task with an allowance of requests: all jobs share 1,000 an hour. */
export class GitHubApi {
  private octokit: Promise<ReturnType<typeof getOctokit>> | undefined;

  constructor(
    private readonly access: Access,
    public requestsLeft: number,
  ) {}

  async request<Route extends keyof Endpoints>(
    route: Route,
    parameters: Given<Route>,
  ): Promise<Endpoints[Route]["response"]> {
    const { apiUrl, owner, repo, token, signal } = this.access;
    if (!token) throw new Error("the input github-token is empty");
    this.octokit ??= import("@actions/github").then(({ getOctokit }) => getOctokit(token, { baseUrl: apiUrl }));
    const octokit = await this.octokit;
    for (let tries = 1; ; tries++) {
      if (this.requestsLeft <= 0) throw new Error("it would take more API requests than testenv allows itself");
      this.requestsLeft--;
      const deadline = AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(signal ? [signal] : [])]);
      const place = route.includes("{owner}") ? { owner, repo } : {};
      try {
        const request = { ...parameters.request, signal: deadline };
        const response: unknown = await octokit.request<string>(route, { ...place, ...parameters, request });
        return response as Endpoints[Route]["response"];
      } catch (error) {
        const waitMs = retryDelayMs(error, route, tries);
        if (tries === MAX_TRIES || waitMs === undefined || waitMs > MAX_WAIT_MS) throw error;
        await sleep(waitMs, undefined, { signal });
      }
    }
  }
}

/** Why a request failed, and the permission to add when that is the way out. */
export function explain(error: unknown, permission: string): string {
  if (rateLimitMs(error) !== undefined) return "the token's rate limit is used up";
  const { status } = answerOf(error);
  if (status !== 403 && status !== 404) return messageOf(error);
  return `GitHub answered ${status}. Add \`${permission}\` to the workflow's permissions`;
}

export function answerOf(error: unknown): { status?: number; headers?: Record<string, string | undefined> } {
  return (error as { response?: ReturnType<typeof answerOf> }).response ?? {};
}

function retryDelayMs(error: unknown, route: string, tries: number): number | undefined {
  // A POST that got no clear answer may have been carried out.
  const passing = ((error as { status?: number }).status ?? 0) >= 500 && !route.startsWith("POST");
  return rateLimitMs(error) ?? (passing ? tries * 500 : undefined);
}

function rateLimitMs(error: unknown): number | undefined {
  const { status, headers = {} } = answerOf(error);
  if (status !== 403 && status !== 429) return undefined;
  if (headers["retry-after"]) return Number(headers["retry-after"]) * 1000;
  if (headers["x-ratelimit-remaining"] !== "0") return status === 429 ? Infinity : undefined;
  return Math.max(0, Number(headers["x-ratelimit-reset"] ?? Infinity) * 1000 - Date.now());
}
