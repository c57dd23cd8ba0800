import { Failure, messageOf, UsageError } from "../errors.js";
import { formatDiagnostic } from "../manifest/diagnostic.js";
import { ManifestError } from "../manifest/validate.js";
import { printJson } from "./command.js";
import { EXIT } from "./exit.js";

/** Prints what ended a command, and gives its exit code. */
export function reportError(error: unknown, json: boolean): number {
  const message = messageOf(error);
  if (error instanceof ManifestError) {
    console.error(message);
    if (json) printJson({ error: "the manifest is not valid", valid: false, errors: error.errors });
    return EXIT.usage;
  }
  console.error(formatDiagnostic({ message, help: error instanceof Failure ? error.blame.help : undefined }));
  if (json) printJson({ error: message });
  return error instanceof UsageError ? EXIT.usage : error instanceof Failure ? EXIT.fail : EXIT.error;
}
