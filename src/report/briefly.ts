import { excerpt, type Room, tellsOfFault } from "../result/excerpt.js";
import { clip } from "./markdown/text.js";

/** The start of a reason or value. One that goes on with a command's output keeps its first line, and the cause. */
export function briefly(text: string, room: Room): string {
  const [first = "", ...rest] = text.trimEnd().split(/\r\n?|\n/);
  const output = rest.join("\n");
  if (/\bexit code \d+$/.test(first) || tellsOfFault(output))
    return `${clip(first, room.characters / 3)}\n${excerpt(output, room)}`.trimEnd();
  const lines = clip(text.trimEnd(), room.characters).split(/\r\n?|\n/);
  return [...lines.slice(0, room.lines), ...(lines.length > room.lines ? ["…"] : [])].join("\n");
}
