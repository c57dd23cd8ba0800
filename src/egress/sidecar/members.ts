import type { Member, Report, Roster } from "./protocol.js";
import type { Names } from "./stack.js";

/** Between the commands of a kept stack, nobody answers. */
const ANSWER_TIMEOUT_MS = 2000;

/** The stack's names where its networks have no resolver: the run tells who has which address. */
export class Members implements Pick<Names, "inside" | "reverse"> {
  private members: Member[] = [];
  private asked = 0;
  private readonly waiting = new Map<number, () => void>();

  constructor(private readonly report: (message: Report) => void) {}

  take({ members, answers }: Roster): void {
    this.members = members;
    if (answers !== undefined) this.waiting.get(answers)?.();
  }

  readonly inside = async (host: string): Promise<string> => {
    const member = await this.find(({ names, network }) => names.some((name) => `${name}.${network}` === host));
    if (!member) throw new Error(`${host} is not running`);
    return member.address;
  };

  readonly reverse = async (address: string): Promise<string | undefined> => {
    const member = await this.find((it) => it.address === address);
    return member && `${member.names[0]}.${member.network}`;
  };

  /** A container can speak before the run has heard of its start, so a miss is asked about. */
  private async find(isWanted: (member: Member) => boolean): Promise<Member | undefined> {
    const known = this.members.find(isWanted);
    if (known) return known;
    const id = this.asked++;
    await new Promise<void>((resolve) => {
      this.waiting.set(id, resolve);
      setTimeout(resolve, ANSWER_TIMEOUT_MS);
      this.report({ type: "who", id });
    });
    this.waiting.delete(id);
    return this.members.find(isWanted);
  }
}
