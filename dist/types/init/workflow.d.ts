export interface Workflow {
    path: string;
    text: string;
    /** What the user must still do for it to pass. */
    notes: string[];
}
/** The GitHub workflow that gates pull requests on the manifest in `folder`, and where it goes. */
export declare function draftWorkflow(folder: string, secrets: string[], steps?: string[]): Promise<Workflow>;
