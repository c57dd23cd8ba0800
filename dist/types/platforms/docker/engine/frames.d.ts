export interface Frame {
    stream: "stdout" | "stderr";
    data: Buffer;
}
/**
 * Splits the engine's multiplexed output. A frame's bytes are passed on as they come, so none is held whole.
 * A log has a frame a line: those that arrive together are passed on together.
 */
export declare function demultiplex(source: AsyncIterable<Buffer>): AsyncGenerator<Frame>;
