import type { Program } from "../host/programs.js";
import type { Guard } from "../platforms/guard.js";
import type { NetworkGuard } from "../platforms/host/network/index.js";
import type { OwnedContext } from "./context.js";

interface Opened {
  network: NetworkGuard;
  /** In the order in which they wrap a program: the last is outermost. */
  all: Guard[];
}

/** The guards of one process of a run. None is loaded until a command needs them. */
export class Guards {
  /** How many programs were started behind the guards, and how many past them. */
  readonly started = { guarded: 0, unguarded: 0 };
  private opening: Promise<Opened> | undefined;

  /** `socketName` tells this process's sockets from those of the run's other processes. */
  constructor(
    private readonly context: () => OwnedContext,
    readonly socketName = String(process.pid),
  ) {}

  async wrap(program: Program, { isolate = true }: { isolate?: boolean } = {}): Promise<Program> {
    this.started[isolate ? "guarded" : "unguarded"]++;
    if (!isolate) return program;
    // A bare `docker compose` must find the run's stack, never the live one.
    let wrapped: Program = { ...program, env: { COMPOSE_PROJECT_NAME: this.context().place.project, ...program.env } };
    for (const guard of (await this.open()).all) wrapped = await guard.wrap(wrapped);
    return wrapped;
  }

  async describe(): Promise<string[]> {
    const phrases = await Promise.all((await this.open()).all.toReversed().map((guard) => guard.describe()));
    return phrases.filter((phrase) => phrase !== undefined);
  }

  /** A failure here comes again, and is reported, when a command starts. */
  warmUp(): void {
    this.open().then(
      ({ network }) => network.warmUp(),
      () => {},
    );
  }

  /** Opens the sockets and ports that programs which are running already were told of. */
  async serve(): Promise<void> {
    await this.wrap(this.context().program({ run: "" }));
  }

  /** Lets the programs that are running reach the ports that the record has gained. */
  async syncPorts(): Promise<void> {
    await (await this.opening)?.network.sync();
  }

  async close(): Promise<void> {
    const opened = await this.opening?.catch(() => undefined);
    this.opening = undefined;
    await Promise.all(opened?.all.map((guard) => guard.close()) ?? []);
  }

  private open(): Promise<Opened> {
    this.opening ??= openGuards(this.context(), this.socketName);
    return this.opening;
  }
}

async function openGuards(context: OwnedContext, socketName: string): Promise<Opened> {
  const [{ openNetworkGuard }, { openEngineGuard }, compose] = await Promise.all([
    import("../platforms/host/network/index.js"),
    import("../platforms/docker/guard/index.js"),
    context.loaded.manifest.phases.launch?.compose && import("../providers/compose/script/index.js"),
  ]);
  const network = openNetworkGuard(context);
  const syncPorts = (): Promise<void> => network.sync();
  let claiming: Promise<void> | undefined;
  const claim = (): Promise<void> => {
    claiming ??= import("./claim.js").then(({ claimLate }) => claimLate(context));
    return claiming;
  };
  const engine = openEngineGuard(context, { socketName, syncPorts });
  return {
    network,
    all: [engine, ...(compose ? [compose.openComposeGuard(context, { socketName, syncPorts, claim })] : []), network],
  };
}
