export interface Owner {
  bootId: string;
  pidNamespace: string;
  pid: number;
  startTime: string;
}
