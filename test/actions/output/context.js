import { Redactor } from "../../../src/secrets/redactor.js";

const place = {
  slot: "k3j2h1g0f9",
  src: "/repo",
  workdir: "/repo",
  scratch: "/s",
  data: "/s/d",
  tmp: "/s/t",
  folder: "/f",
};

/** As much of a run as output needs. */
export const context = { place, namedPorts: new Map(), ledger: { record: {} }, redactor: new Redactor() };
