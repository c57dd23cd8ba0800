import { type Command } from "../command.js";
interface HistoryFlags {
    corpus?: string;
    format?: "text" | "html" | "markdown";
    output?: string;
}
export declare const command: Command<HistoryFlags>;
export {};
