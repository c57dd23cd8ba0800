/// <reference types="node" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />
export type { RunContext as ProviderContext } from "../context.js";
export type { Capabilities } from "../providers/declaration.js";
export type { Instance, Plan, Provider, Stack } from "../providers/provider.js";
export * from "./contract/index.js";
export { type DeployOptions, deployStack } from "./deploy.js";
export { DeployError, LiveAssertionError, TeardownIncompleteError, UnobservedAssertionError } from "./errors.js";
export { createAction, createActionResult, createManifest, createProviderContext, createRunResult, } from "./factories.js";
export type { DeployedStack, Entity, ExecResult, McpClient, Outputs } from "./handle.js";
export { dockerHostAddress } from "./host-address.js";
export { attachStack, type GlobalOptions, globalStack } from "./shared.js";
export { cleanupTempDirs, createTempDir, withTempDir } from "./temp.js";
export { waitFor } from "./wait.js";
