import { type Room } from "../result/excerpt.js";
/** The start of a reason or value. One that goes on with a command's output keeps its first line, and the cause. */
export declare function briefly(text: string, room: Room): string;
