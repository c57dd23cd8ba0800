import { hash } from "node:crypto";
import { slug } from "../../manifest/slug.js";

export const KUBERNETES = "kubernetes";

/** The service account that has rights in the run's namespace alone. */
export const IDENTITY = "testenv-run";

/** The namespace's annotation that lists the tags which the run has built. */
export const BUILT_IMAGES = "dev.testenv.images";

const LONGEST_NAME = 63;

/** The run's project name, shortened where that is too long for a namespace. */
export function namespaceOf({ repo, slot }: { repo: string; slot: string }): string {
  const name = `${slug(repo)}-test-${slot}`;
  if (name.length <= LONGEST_NAME) return name;
  return `${name.slice(0, LONGEST_NAME - 9)}-${hash("sha256", name).slice(0, 8)}`;
}

/** The API's path of a namespace's objects, such as `pathIn("shop", "jobs", "batch/v1")`. */
export function pathIn(namespace: string, resource: string, apiVersion = "v1"): string {
  return `${groupPath(apiVersion)}/namespaces/${namespace}/${resource}`;
}

export function groupPath(apiVersion: string): string {
  return `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}`;
}
