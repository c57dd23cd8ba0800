import { type Command } from "../command.js";
export declare const command: Command<{
    yes?: boolean;
    checkpoints?: boolean;
}>;
