import type { ComposeService } from "../model.js";
import type { Draft, Facts } from "../rule.js";
/** The tags that a plain `docker compose build` would move. */
export declare function tagsOf(name: string, { image, build }: ComposeService, project: string | undefined): string[];
/** `os/architecture[/variant]`, in the engine's words. */
export declare function platformOf({ platform }: ComposeService): string | undefined;
export declare function refreshesImage({ pull_policy }: ComposeService): boolean;
export declare function builtImages(draft: Draft, facts: Facts): void;
/** A pull over a tag that is here would change what the live stack runs at its next restart. */
export declare function pulledImages(draft: Draft, facts: Facts): void;
