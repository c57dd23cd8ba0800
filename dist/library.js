import { library } from "./library/index.js";
export const { ManifestError, UsageError, actionSchema, assertManifest, assertionSchema, compareRuns, decisionSchema, formatValidationErrors, loadManifest, manifestSchema, runManifest, runResultSchema, validateManifest, validateRunResult } = library;
