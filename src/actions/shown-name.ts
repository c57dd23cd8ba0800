import { digest } from "../manifest/digest.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { Redactor } from "../secrets/redactor.js";

const MARK = / \(([\da-f]{8})\)$/;

/** An action's name as its result has it. Two rows may look alike once redacted, so such a name ends in a digest. */
export function shownName(redactor: Redactor, name: string): string {
  const redacted = redactor.result(name, "name");
  return redacted === name ? name : `${redacted} (${markOf(name)})`;
}

/** Tells whether an action's name is among these names from results. It needs to know no secret. */
export function isShownAmong(shown: readonly string[]): (name: string) => boolean {
  const plain = new Set(shown);
  const marks = new Set(shown.flatMap((name) => MARK.exec(name)?.[1] ?? []));
  return (name) => plain.has(name) || (marks.size > 0 && marks.has(markOf(name)));
}

/** The action that a result of this name is of. */
export function actionShownAs({ phases }: Manifest, shown: string): Action | undefined {
  const isShown = isShownAmong([shown]);
  return phases.test.actions.find(({ name }) => isShown(name));
}

function markOf(name: string): string {
  return digest(name, 8);
}
