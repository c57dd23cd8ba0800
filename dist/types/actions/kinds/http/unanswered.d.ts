/** Says why the network gave no answer. An error in the request itself is passed on. */
export declare function unanswered(error: unknown, url: URL): unknown;
