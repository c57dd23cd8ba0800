import type { Layout } from "../../../providers/layout.js";
import type { Container } from "../engine/container-types.js";
import { type Publishing } from "../engine/publishing.js";
/** Each service's ports, as its first replica publishes them, lowest container port first. */
export declare function layoutOf(containers: Container[], publishing: Publishing, provider: string): Layout["services"];
