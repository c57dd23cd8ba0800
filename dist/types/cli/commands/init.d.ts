import { type Command } from "../command.js";
export declare const command: Command<{
    compose?: string[];
    dotenv?: string[];
    provider?: string;
    workflow?: boolean;
}>;
