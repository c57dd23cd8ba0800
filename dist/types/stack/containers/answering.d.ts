import type { Container } from "../../docker/container-types.js";
import type { PublishedPort } from "../provider.js";
import type { Watch } from "./watch.js";
/** Resolves when something behind the published port takes connections. `report` hears why not, each time. */
export declare function answers(watch: Watch, known: Container, published: PublishedPort, report: (obstacle: string) => void): Promise<void>;
