/** The events whose runs test a branch of this repository as it stands. Only their results become baselines. */
export declare const BRANCH_EVENTS: string[];
/** What started the workflow run. */
export interface Trigger {
    event: string;
    owner: string;
    repo: string;
    serverUrl: string;
    apiUrl: string;
    runId: number;
    attempt: number;
    /** The commit that GitHub meant to be tested. */
    sha: string | undefined;
    /** The branch under test. */
    branch: string | undefined;
    /** The branch whose stored results the run is judged against. */
    baseBranch: string;
    /** The event's own word on the base. For a pull request it goes stale. */
    baseSha: string | undefined;
    pull: {
        number: number;
        headSha: string | undefined;
    } | undefined;
    /** Whose change it is, when GitHub does not trust it with secrets. */
    outsider: "a fork" | "Dependabot" | undefined;
}
export declare function readTrigger(env?: NodeJS.ProcessEnv): Trigger;
