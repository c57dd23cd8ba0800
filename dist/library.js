import { library } from "./library/index.js";
export const { Failure, ManifestError, UsageError, actionSchema, assertManifest, assertionSchema, compareRuns, decisionSchema, formatValidationErrors, loadManifest, manifestSchema, runManifest, runResultSchema, settingsOf, validateManifest, validateRunResult } = library;
