import { Failure } from "../errors.js";

/** A request got no answer. Asking again may help. */
export class NoAnswer extends Error {
  override readonly name = "NoAnswer";

  constructor(
    message: string,
    /** `unreachable`: no connection was made. `broken`: it closed early, or the answer was malformed. */
    readonly kind: "unreachable" | "broken" | "timeout",
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** No server lists the tool. One that is still starting may do so later. */
export class UnknownTool extends Failure {}

/** The request could have disturbed the live stack, and was not sent. */
export class LiveRefusal extends Failure {}

/** The call is aimed at the live stack, and there is none here. */
export class NoLiveStack extends Error {
  override readonly name = "NoLiveStack";
}
