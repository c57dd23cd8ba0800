export * as library from "../library/index.js";
export * as testing from "./index.js";
