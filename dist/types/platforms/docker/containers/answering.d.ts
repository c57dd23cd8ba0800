import type { PublishedPort } from "../../../providers/layout.js";
import type { Container } from "../engine/container-types.js";
import type { Watch } from "./watch.js";
/** Resolves when something behind the published port takes connections. `report` hears why not, each time. */
export declare function answers(watch: Watch, known: Container, published: PublishedPort, report: (obstacle: string) => void): Promise<void>;
