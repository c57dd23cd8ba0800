/** JSON, or lines of it, as JavaScript spells it, where Python or PHP wrote `\u00e9` or `\/`. Undefined for other text. */
export function unescapeJson(text = ""): string | undefined {
  if (!/\\[u/]/.test(text) || !(isJson(text) || text.trim().split(/\n\s*/).every(isJson))) return undefined;
  return text.replace(/(?:\\(?:u[\da-f]{4}|.))+/gi, (escapes) =>
    JSON.stringify(JSON.parse(`"${escapes}"`)).slice(1, -1),
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
