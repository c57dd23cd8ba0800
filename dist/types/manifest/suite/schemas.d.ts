import type { ManifestPath } from "../../errors.js";
import { type Tree } from "../loader/tree.js";
import type { SourceReader } from "./reader.js";
/**
 * Reads the files that `expect.schema` leads to, and finds the mistakes that a validator would pass over.
 * A schema that uses files gains their hash as its `$comment`, so that an edit to them changes the test's definition.
 */
export declare class SchemaFiles {
    private readonly reader;
    private readonly hashes;
    constructor(reader: SourceReader);
    /** An action, a hook or a step. */
    forCall(call: Tree, at: ManifestPath): Tree;
    forCalls(calls: Tree, at: ManifestPath): Tree;
    private forExpect;
    private forSchema;
    /** Of just the parts that the reference leads to: one OpenAPI file serves many tests. */
    private hashOf;
    private partAt;
    /** Files that other tools wrote have keywords of their own, so there only a near miss is reported. */
    private refsIn;
    private checkType;
    private error;
}
