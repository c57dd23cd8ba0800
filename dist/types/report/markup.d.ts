/** Text that is markup already. Only `markup` makes one, so a user's text cannot pass for it. */
export declare class Markup {
    readonly source: string;
    constructor(source: string);
}
export type Content = Markup | string | number | false | null | undefined | readonly Content[];
/** A template tag for HTML and XML. It escapes every value but its own results, and leaves out what is absent. */
export declare function markup(parts: TemplateStringsArray, ...values: Content[]): Markup;
