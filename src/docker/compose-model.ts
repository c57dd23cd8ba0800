export type * from "../isolation/model.js";
