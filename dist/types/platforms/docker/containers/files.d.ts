import { type Wanted } from "../../containers/collect.js";
import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
export declare function prepareCollectionIn(engine: Engine, container: Container, wanted: Wanted): Promise<() => Promise<void>>;
