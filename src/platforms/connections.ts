interface Connection {
  close(): Promise<void>;
}

type Connect<Made extends Connection> = (env: NodeJS.ProcessEnv, cutOff?: AbortSignal) => Promise<Made>;

/** One process's clients of the platforms. Each is made when it is first asked for. */
export class Connections {
  private readonly made = new Map<Connect<Connection>, Promise<Connection>>();

  /** `cutOff` makes every call fail, those under way too. */
  constructor(
    readonly env: NodeJS.ProcessEnv = process.env,
    private readonly cutOff?: AbortSignal,
  ) {}

  get<Made extends Connection>(connect: Connect<Made>): Promise<Made> {
    const connection = this.made.get(connect) ?? connect(this.env, this.cutOff);
    this.made.set(connect, connection);
    return connection as Promise<Made>;
  }

  async close(): Promise<void> {
    await Promise.all([...this.made.values()].map(async (it) => (await it.catch(() => undefined))?.close()));
  }
}

/** Lends `use` connections of its own. */
export async function withConnections<T>(
  env: NodeJS.ProcessEnv | undefined,
  use: (connections: Connections) => Promise<T>,
  cutOff?: AbortSignal,
): Promise<T> {
  const connections = new Connections(env, cutOff);
  try {
    return await use(connections);
  } finally {
    await connections.close();
  }
}
