/// <reference types="node" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />
export type { RunContext as ProviderContext } from "../context.js";
export { type Blame, Failure, UsageError } from "../errors.js";
export { type CompareOptions, compareRuns } from "../gate/decision/compare.js";
export type { Exit, OutputSink, Program } from "../host/programs.js";
export { loadManifest } from "../manifest/load.js";
export type { LoadedManifest, Problem, ProviderOptions } from "../manifest/loaded.js";
export { type Action, actionSchema, type Expectation, type Step } from "../manifest/schema/actions.js";
export { type Assertion, assertionSchema } from "../manifest/schema/assertions.js";
export { type Manifest, manifestSchema } from "../manifest/schema/manifest.js";
export { assertManifest, formatValidationErrors, ManifestError, type ValidateOptions, type Validation, validateManifest, } from "../manifest/validate.js";
export type { Guard, GuardOptions } from "../platforms/guard.js";
export type { Capabilities, ProviderDeclaration, StandardSchema } from "../providers/declaration.js";
export { settingsOf } from "../providers/declarations.js";
export type { Layout, PublishedPort, ServiceLayout } from "../providers/layout.js";
export type { BuiltIn, Change, Crash, ExecRequest, Instance, LogOptions, Plan, Provider, ReadyOptions, Refusal, Sources, Stack, SyncOutcome, SyncRequest, Terminal, Updated, UpdateRequest, WatchRule, } from "../providers/provider.js";
export { type Decision, decisionSchema, type JudgedTest, type TestClass } from "../result/decision.js";
export { type ResultValidation, validateRunResult } from "../result/read.js";
export { type ActionResult, type AssertionResult, type IsolationCheckResult, type PhaseName, type PhaseResult, type RunClass, type RunEvent, type RunResult, runResultSchema, type Status, type TestResult, } from "../result/schema.js";
export { type RunManifestOptions, runManifest } from "./run.js";
