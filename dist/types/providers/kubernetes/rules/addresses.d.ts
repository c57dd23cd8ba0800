import type { Draft, Facts } from "./rule.js";
/** `db.shop.svc` in a setting leads to the live stack from any namespace. */
export declare function serviceNames(draft: Draft, facts: Facts): void;
/** A program that is told its namespace builds names from it, and asks the API about it. */
export declare function namespaceSettings(draft: Draft, facts: Facts): void;
/** The copy's Services get other addresses, so a fixed one can only lead to someone else's. */
export declare function ipAddresses(draft: Draft, facts: Facts): void;
/** This is how a stack is given a managed database, which the live stack uses too. */
export declare function externalServices(draft: Draft, facts: Facts): void;
/**
 * The hosts of the routes that were left out lead to the live stack. Settings keep them, since most only make links,
 * and each pod's /etc/hosts takes them away.
 */
export declare function publicHosts(draft: Draft): void;
