export declare const STYLE: import("../markup.js").Markup;
