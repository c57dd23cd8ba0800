import type { PublishedPort } from "../../../providers/layout.js";
import type { Readiness } from "../containers/readiness.js";
import type { Container } from "../engine/container-types.js";
import type { SavedContainer } from "./state.js";
/** Resolves when a container that was restarted is as it was once ready. `published` are its service's ports. */
export declare function awaitRestarted(readiness: Readiness, known: Container, { listening, uses }: SavedContainer, published: PublishedPort[]): Promise<void>;
