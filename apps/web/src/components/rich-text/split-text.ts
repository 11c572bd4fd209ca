import { closingDollar } from "./dollars.ts";
import { matchGroups } from "./match-groups.ts";

export interface Formula {
  kind: "formula";
  /** As written, with its delimiters. */
  source: string;
  tex: string;
  display: boolean;
}

export type Segment =
  Formula | { kind: "prose" | "code" | "code-block" | "figure"; source: string; body: string };

const ENVIRONMENT =
  "(?:align|alignat|aligned|alignedat|flalign|eqnarray|equation|gather|gathered|multline|split|array|tabular|cases|[pbBvV]?matrix)\\*?";
/** Commands that are typeset even without delimiters, because their braces show where they end. */
const BARE_COMMAND =
  "(?:boxed|ce|pu|[dt]?frac|d?binom|sqrt|overline|underline|boldsymbol|math(?:rm|bf|bb|cal))";
const OPENER = `\\\\begin\\{${ENVIRONMENT}\\}|\\\\${BARE_COMMAND}\\{|\\\\[\\\\$([]|\\$\\$?|\`+|\\[asy\\]`;

/** Cuts text into prose and the parts that Markdown must not touch. The sources add up to the text. */
export function splitText(text: string): Segment[] {
  const segments: Segment[] = [];
  const scanner = new Scanner(text);
  const opener = new RegExp(OPENER, "g");
  let proseStart = 0;
  const endProse = (end: number): void => {
    const source = text.slice(proseStart, end);
    if (source) segments.push({ kind: "prose", source, body: source.replaceAll("\\$", "$") });
  };
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const segment = scanner.read(match[0], match.index);
    if (!segment) continue;
    endProse(match.index);
    segments.push(segment);
    proseStart = opener.lastIndex = match.index + segment.source.length;
  }
  endProse(text.length);
  return segments;
}

/** Caches its searches, so that many unclosed delimiters cost one pass over the text and not one each. */
class Scanner {
  private readonly text: string;
  private readonly found = new Map<string, number>();
  private groupEnds: Map<number, number> | undefined;

  constructor(text: string) {
    this.text = text;
  }

  read(opener: string, at: number): Segment | undefined {
    const from = at + opener.length;
    if (opener === "$") return this.formula(at, from, closingDollar(this.text, at), 1, false);
    if (opener === "$$") return this.doubleDollars(at, from);
    if (opener === "\\(") return this.formula(at, from, this.closer("\\(", "\\)", from), 2, false);
    if (opener === "\\[") return this.formula(at, from, this.closer("\\[", "\\]", from), 2, true);
    if (opener.startsWith("\\begin")) return this.formula(at, at, this.groupEnd(at), 0, true);
    if (opener.endsWith("{")) return this.formula(at, at, this.argumentsEnd(from - 1), 0, false);
    if (opener === "[asy]") return this.verbatim("figure", at, from, this.next("[/asy]", from), 6);
    return opener[0] === "`" ? this.code(opener, at, from) : undefined;
  }

  private doubleDollars(at: number, from: number): Segment | undefined {
    const close = this.next("$$", from);
    const prices = /\d/.test(this.text.charAt(from)) && /\d/.test(this.text.charAt(close + 2));
    return prices ? undefined : this.formula(at, from, close, 2, true);
  }

  private code(ticks: string, at: number, from: number): Segment | undefined {
    const close = this.next(ticks.slice(0, 3), from);
    const lineEnd = this.next("\n", from);
    if (lineEnd < 0 || (close >= 0 && close < lineEnd)) {
      // LaTeX opens a quotation with backticks and closes it with apostrophes.
      const quote = ticks === "``" && close >= 0 && this.text.slice(from, close).includes("''");
      return quote || ticks.length > 3 ? undefined : this.verbatim("code", at, from, close, ticks.length);
    }
    if (ticks.length < 3 || ticks.length > 8) return undefined;
    return this.verbatim("code-block", at, from, this.next(ticks, lineEnd), ticks.length);
  }

  private formula(
    at: number,
    from: number,
    close: number,
    width: number,
    display: boolean,
  ): Formula | undefined {
    if (close < 0) return undefined;
    const tex = this.text.slice(from, close);
    return tex.trim()
      ? { kind: "formula", source: this.text.slice(at, close + width), tex, display }
      : undefined;
  }

  private verbatim(
    kind: "code" | "code-block" | "figure",
    at: number,
    from: number,
    close: number,
    width: number,
  ): Segment | undefined {
    if (close < 0) return undefined;
    return { kind, source: this.text.slice(at, close + width), body: this.text.slice(from, close) };
  }

  /** An opener that is never closed must not take the closer of the next formula. */
  private closer(opener: string, closer: string, from: number): number {
    const close = this.next(closer, from);
    const reopen = this.next(opener, from);
    const lineBreak = this.text[reopen - 1] === "\\";
    return reopen >= 0 && reopen < close && !lineBreak ? -1 : close;
  }

  private next(needle: string, from: number): number {
    let index = this.found.get(needle);
    if (index === undefined || (index >= 0 && index < from)) {
      index = this.text.indexOf(needle, from);
      this.found.set(needle, index);
    }
    return index;
  }

  /** The end of a run of arguments and scripts, as in `{a}{b}^{2}`. */
  private argumentsEnd(start: number): number {
    let end = this.groupEnd(start);
    while (end >= 0) {
      const next = this.groupEnd(/[\^_]/.test(this.text.charAt(end)) ? end + 1 : end);
      if (next < 0) break;
      end = next;
    }
    return end;
  }

  private groupEnd(start: number): number {
    this.groupEnds ??= matchGroups(this.text);
    return this.groupEnds.get(start) ?? -1;
  }
}
