export declare const KUBERNETES = "kubernetes";
/** The service account that has rights in the run's namespace alone. */
export declare const IDENTITY = "testenv-run";
/** The namespace's annotation that lists the tags which the run has built. */
export declare const BUILT_IMAGES = "dev.testenv.images";
/** The run's project name, shortened where that is too long for a namespace. */
export declare function namespaceOf({ repo, slot }: {
    repo: string;
    slot: string;
}): string;
/** The API's path of a namespace's objects, such as `pathIn("shop", "jobs", "batch/v1")`. */
export declare function pathIn(namespace: string, resource: string, apiVersion?: string): string;
export declare function groupPath(apiVersion: string): string;
