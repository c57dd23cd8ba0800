// Both of the package's entry points come from one bundle, so that they share their classes.
export * as library from "../library/index.js";
export * as testing from "./index.js";
