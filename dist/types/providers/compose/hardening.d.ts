import type { Draft } from "../../isolation/rule.js";
import type { Hardening } from "../../manifest/schema/launch.js";
import type { EngineInfo } from "../../platforms/docker/engine/engine.js";
type Limits = Pick<EngineInfo, "MemoryLimit" | "CpuCfsQuota" | "PidsLimit" | "NCPU">;
/**
 * Tightens every service. A limit that the compose file already sets lower stays. Each is written to
 * `deploy.resources.limits` too where that is present, since Compose refuses the two when they differ.
 */
export declare function harden(draft: Draft, hardening: Hardening, engine: Limits, profileMemory?: string): void;
export {};
