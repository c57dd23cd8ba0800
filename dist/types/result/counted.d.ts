export declare function counted(count: number, one: string, many?: string): string;
