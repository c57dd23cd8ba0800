import type { SharedPlatform } from "../platform.js";
/** A Kubernetes cluster. Every run loads this file, so the rest is loaded when it is called. */
export declare const kubernetesPlatform: SharedPlatform;
