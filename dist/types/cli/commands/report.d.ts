import { type Reported, renderPage } from "../../gate/pipeline/page.js";
import { type Command } from "../command.js";
declare const RENDERERS: {
    html: typeof renderPage;
    junit: ({ result }: Reported) => string;
    markdown: ({ result, decision }: Reported) => string;
};
interface ReportFlags {
    format?: keyof typeof RENDERERS;
    output?: string;
    corpus?: string;
    base?: string;
}
export declare const command: Command<ReportFlags>;
export {};
