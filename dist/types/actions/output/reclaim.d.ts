/**
 * V8 lets about 100 MB of dead buffers pile up before it frees them, which doubles this process while a gigabyte
 * streams past. Collecting the young generation is cheap.
 */
export declare class Reclaimer {
    private passed;
    after(bytes: number): void;
    /** For buffers that were held long enough to grow old. */
    all(): void;
}
