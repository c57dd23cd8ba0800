import type { Endpoints } from "@octokit/types";
type Given<Route extends keyof Endpoints> = Omit<Endpoints[Route]["parameters"], "owner" | "repo"> & {
    request?: {
        parseSuccessResponseBody: false;
    };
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
export declare class GitHubApi {
    private readonly access;
    requestsLeft: number;
    private octokit;
    constructor(access: Access, requestsLeft: number);
    request<Route extends keyof Endpoints>(route: Route, parameters: Given<Route>): Promise<Endpoints[Route]["response"]>;
}
/** Why a request failed, and the permission to add when that is the way out. */
export declare function explain(error: unknown, permission: string): string;
export declare function answerOf(error: unknown): {
    status?: number;
    headers?: Record<string, string | undefined>;
};
export {};
