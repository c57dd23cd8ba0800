import type { Action } from "../manifest/schema/actions.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { Redactor } from "../secrets/redactor.js";
/** An action's name as its result has it. Two rows may look alike once redacted, so such a name ends in a digest. */
export declare function shownName(redactor: Redactor, name: string): string;
/** Tells whether an action's name is among these names from results. It needs to know no secret. */
export declare function isShownAmong(shown: readonly string[]): (name: string) => boolean;
/** The action that a result of this name is of. */
export declare function actionShownAs({ phases }: Manifest, shown: string): Action | undefined;
