import type { Exit } from "../../host/programs.js";
import type { ExecRequest } from "../../providers/provider.js";
import { type Api } from "./api.js";
import { type PodContainer } from "./exec.js";
/** Runs a program in a running container, and fetches the files that are wanted. */
export declare function execWithFiles(api: Api, place: PodContainer, service: string, request: ExecRequest): Promise<Exit>;
