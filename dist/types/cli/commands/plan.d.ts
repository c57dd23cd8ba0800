import { type Command, type PlaceFlags } from "../command.js";
export declare const command: Command<PlaceFlags>;
