/** The words of an HTML page, which a framework's error page has below screens of styles. Undefined for other text. */
export declare function textOfPage(body: string): string | undefined;
