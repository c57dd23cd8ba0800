/**
 * After a few responses V8 optimises undici's WebAssembly parser, which takes longer than it ever saves us, and the
 * process cannot exit until it is done. This holds for the whole process, so the library leaves it alone.
 */
export declare function spareParserRecompile(): void;
