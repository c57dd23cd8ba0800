import type { Command } from "../command.js";

export const command: Command = () => Promise.reject(new Error("SEAM"));
