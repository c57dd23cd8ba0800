import { type KubeObject } from "../objects.js";
import type { Draft } from "./rule.js";
/** The items of a list in an annotation, as Helm reads them. */
export declare function annotationList({ metadata }: KubeObject, key: string): string[];
export declare function hookEvents(object: KubeObject): string[];
export declare function names(draft: Draft): void;
export declare function hooks(draft: Draft): void;
export declare function exportedState(draft: Draft): void;
export declare function dropRecorded(object: KubeObject): void;
/** All are in one namespace by now. A hook may have the name of an ordinary object, which then takes its place. */
export declare function namesakes(draft: Draft): void;
