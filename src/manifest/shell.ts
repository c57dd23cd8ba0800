/** Marks the place of a value in a script. */
export const HOLE = "\0";

/** `script` is text that a second shell will read as code, as with `sh -c` and `eval`. */
export type ShellContext = "text" | "arithmetic" | "script" | "comment";

/** Called for each hole in turn. Gives the name of the variable that holds its value. */
type Fill = (context: ShellContext) => string;

/**
 * Turns each hole into a reference to a variable, quoted to suit where it stands.
 * Values never enter the script, so even a script that is misread here cannot run one.
 */
export function fillHoles(script: string, fill: Fill): string {
  return new Scanner(script, fill, "text").commands();
}

/** Where each word of a script starts and ends. A substitution is a part of its word; comments and operators are none. */
export function wordSpans(script: string): [start: number, end: number][] {
  const spans: [number, number][] = [];
  new Scanner(script, () => "", "text").commands(false, spans);
  return spans;
}

interface HereDocument {
  delimiter: string;
  quoted: boolean;
  stripsTabs: boolean;
  context: ShellContext;
}

const WORD_END = /[ \t\n;&|()<>]/;
const HERE_OPERATOR = /<<(-?)[ \t]*((?:'[^']*'|"[^"]*"|\\.|[^\s;&|()<>'"\\\0])+)/y;
export const LEADS_A_COMMAND = /^(if|then|elif|else|while|until|do|!|\{)$/;
const SHELL = /(^|\/)(a|ba|da|k|z)?sh$/;
const HERE_END = "TESTENV_END_OF_TEXT";

/** Follows the POSIX quoting rules. Each method consumes one construct and returns it with its holes filled. */
class Scanner {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly fill: Fill,
    private context: ShellContext,
  ) {}

  /** To the end of the script or, when `nested`, to the parenthesis that closes a `$(`. */
  commands(nested = false, spans?: [number, number][]): string {
    const pending: HereDocument[] = [];
    let [out, words, parentheses, cases] = ["", [] as string[], 0, 0];
    while (this.at < this.text.length) {
      const [start, char] = [this.at, this.text.charAt(this.at)];
      if (char === "#") out += this.take(/[^\n]*/y).replaceAll(HOLE, () => this.fill("comment"));
      else if (this.sees("\\\n")) out += this.take(/\\\n/y);
      else if (this.sees("<<")) out += this.hereOperator(pending, words.some(isShell) ? "script" : this.context);
      else if (WORD_END.test(char)) {
        if (char === ")" && nested && parentheses === 0 && cases === 0) break;
        if (char === "(") parentheses++;
        if (char === ")" && parentheses > 0) parentheses--;
        if (!" \t<>".includes(char)) words = [];
        out += this.text.charAt(this.at++);
        if (char === "\n") for (const document of pending.splice(0)) out += this.hereBody(document);
      } else {
        out += this.within(takesScript(words) ? "script" : this.context, () => this.unquoted(WORD_END));
        const word = this.text.slice(start, this.at);
        spans?.push([start, this.at]);
        if (words.length === 0 && word === "case") cases++;
        if (words.length === 0 && word === "esac" && cases > 0) cases--;
        if (words.length > 0 || !LEADS_A_COMMAND.test(word)) words.push(word);
      }
    }
    return out;
  }

  private unquoted(end: RegExp, inDoubleQuotes = false): string {
    let out = "";
    while (this.at < this.text.length && !end.test(this.text.charAt(this.at))) {
      if (this.sees(`\\${HOLE}`)) this.at++;
      if (this.sees(HOLE)) out += `"${this.hole()}"`;
      else if (this.sees("'") && !inDoubleQuotes) out += this.singleQuoted();
      else if (this.sees('"')) out += this.take(/"/y) + this.expanding('"') + this.take(/"/y);
      else out += this.expansion(inDoubleQuotes);
    }
    return out;
  }

  private singleQuoted(): string {
    return this.take(/'[^']*'?/y).replaceAll(HOLE, () => `'"\${${this.fill(this.context)}}"'`);
  }

  /** The inside of double quotes or, with no `end`, of a here-document. */
  private expanding(end?: string): string {
    let out = "";
    while (this.at < this.text.length && this.text[this.at] !== end) {
      if (this.sees(`\\${HOLE}`)) out += `\\${this.take(/\\/y)}`;
      out += this.sees(HOLE) ? this.hole() : this.expansion(true, end === '"');
    }
    return out;
  }

  /** An escape, a substitution, or else one plain character. */
  private expansion(quoted: boolean, inDoubleQuotes = quoted): string {
    if (this.sees(`$${HOLE}`)) return `\\${this.take(/\$/y)}`;
    if (this.sees("$((")) return this.within("arithmetic", () => this.arithmetic());
    if (this.sees("$(")) {
      const context = this.context === "arithmetic" ? "text" : this.context;
      return this.take(/\$\(/y) + this.within(context, () => this.commands(true)) + this.take(/\)/y);
    }
    if (this.sees("${")) return this.take(/\$\{/y) + this.unquoted(/\}/, quoted) + this.take(/\}/y);
    if (this.sees("`")) return this.backticks(inDoubleQuotes);
    return this.take(/\$\$|\\?./sy);
  }

  private arithmetic(): string {
    let out = this.take(/\$\(/y);
    for (let depth = 1; depth > 0 && this.at < this.text.length; ) {
      if (this.sees("(")) depth++;
      if (this.sees(")")) depth--;
      if (this.sees(`\\${HOLE}`)) this.at++;
      out += this.sees(HOLE) ? this.hole() : this.expansion(true);
    }
    return out;
  }

  /** The shell strips one level of backslashes from between backticks before it reads the command. */
  private backticks(inDoubleQuotes: boolean): string {
    const written = this.take(/`(?:[^`\\]|\\.)*/sy);
    const close = this.take(/`/y);
    if (!written.includes(HOLE)) return written + close;
    const inner = written.slice(1).replace(inDoubleQuotes ? /\\([$`\\"])/g : /\\([$`\\])/g, "$1");
    const filled = new Scanner(inner, this.fill, this.context).commands();
    return `\`${filled.replace(inDoubleQuotes ? /[`\\"]/g : /[`\\]/g, "\\$&")}${close}`;
  }

  /** Nothing expands under a quoted delimiter, so that one is swapped for a plain one and its body is escaped. */
  private hereOperator(pending: HereDocument[], context: ShellContext): string {
    HERE_OPERATOR.lastIndex = this.at;
    const [written, dash, word] = HERE_OPERATOR.exec(this.text) ?? [];
    if (!written || !word || word.includes(HOLE)) return this.take(/<+/y);
    this.at += written.length;
    const delimiter = word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");
    pending.push({ delimiter, quoted: delimiter !== word, stripsTabs: dash === "-", context });
    return delimiter === word ? written : `<<${dash}${HERE_END}`;
  }

  private hereBody({ delimiter, quoted, stripsTabs, context }: HereDocument): string {
    let [body, last] = ["", ""];
    while (this.at < this.text.length && last === "") {
      const line = this.take(/[^\n]*\n?/y);
      if ((stripsTabs ? line.replace(/^\t+/, "") : line).replace(/\n$/, "") === delimiter) last = line;
      else body += line;
    }
    const filled = new Scanner(quoted ? body.replace(/[$`\\]/g, "\\$&") : body, this.fill, context).expanding();
    return filled + (quoted && last !== "" ? `${HERE_END}\n` : last);
  }

  private hole(): string {
    this.at++;
    return `\${${this.fill(this.context)}}`;
  }

  private within(context: ShellContext, scan: () => string): string {
    const outer = this.context;
    this.context = context;
    const out = scan();
    this.context = outer;
    return out;
  }

  private sees(start: string): boolean {
    return this.text.startsWith(start, this.at);
  }

  private take(sticky: RegExp): string {
    sticky.lastIndex = this.at;
    const taken = sticky.exec(this.text)?.[0] ?? "";
    this.at += taken.length;
    return taken;
  }
}

function isShell(word: string): boolean {
  return SHELL.test(word);
}

/** Whether the word after these is code for another shell. */
function takesScript(words: string[]): boolean {
  if (/^(eval|ssh|trap)$/.test(words[0] ?? "")) return true;
  return /^-[a-z]*c$/.test(words.at(-1) ?? "") && words.slice(-6).some(isShell);
}
