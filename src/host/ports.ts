export interface PortLeases {
  /** A free host port that no other run on this machine can lease while this one lives. */
  lease(protocol?: "tcp" | "udp"): Promise<number>;
  /** Whether this run leased the port. */
  holds(port: number): boolean;
}
