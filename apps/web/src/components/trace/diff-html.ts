import { diffArrays } from "diff";
import { escapeText } from "../rich-text/escape-text.ts";

/** The start of git's diff, of a bare unified diff, or of the patch format of OpenAI's models. */
const PATCH_START = /^(?:diff --git |--- \S.*\r?\n\+\+\+ |@@ -\d[\d,]* \+\d|\*\*\* Begin Patch)/m;
const HEADING = /^(?:diff |index |(?:new|deleted) file mode |\*\*\* )/;
/** Texts that differ in more lines than this are shown as wholly replaced. */
const MOST_CHANGES = 1000;

export interface DiffLine {
  kind: "added" | "removed" | "same" | "heading" | "hunk";
  /** With its sign, so that colour is never all that tells. */
  text: string;
}

export function holdsPatch(text: string): boolean {
  return PATCH_START.test(text);
}

/** Sorts the lines of a text that holds a patch. What comes before the patch is left plain. */
export function patchLines(text: string): DiffLine[] {
  const plain = text.replaceAll("\r\n", "\n");
  const lines = plain.split("\n");
  const start = plain.slice(0, PATCH_START.exec(plain)?.index ?? 0).split("\n").length - 1;
  const namesFiles = (at: number): boolean =>
    Boolean(lines[at]?.startsWith("--- ") && lines[at + 1]?.startsWith("+++ "));
  return lines.map((line, at): DiffLine => {
    if (at < start) return { kind: "same", text: line };
    if (HEADING.test(line) || namesFiles(at) || namesFiles(at - 1)) return { kind: "heading", text: line };
    if (line.startsWith("@@")) return { kind: "hunk", text: line };
    return { kind: line[0] === "+" ? "added" : line[0] === "-" ? "removed" : "same", text: line };
  });
}

/** The lines of an edit that gives the text before and after. */
export function editLines(before: string, after: string): DiffLine[] {
  const [from = [], to = []] = [before, after].map((text) => (text === "" ? [] : text.split("\n")));
  const changes = diffArrays(from, to, { maxEditLength: MOST_CHANGES }) ?? [
    { removed: true, added: false, value: from },
    { removed: false, added: true, value: to },
  ];
  return changes.flatMap(({ added, removed, value }) =>
    value.map((line): DiffLine => {
      if (added) return { kind: "added", text: `+${line}` };
      return removed ? { kind: "removed", text: `-${line}` } : { kind: "same", text: ` ${line}` };
    }),
  );
}

/** Where one line replaces another, the part that differs is marked in both. */
export function diffHtml(lines: DiffLine[]): string {
  const isPair = (at: number): boolean =>
    lines[at]?.kind === "removed" &&
    lines[at + 1]?.kind === "added" &&
    lines[at - 1]?.kind !== "removed" &&
    lines[at + 2]?.kind !== "added";
  return lines
    .map(({ kind, text }, at) => {
      const other = isPair(at) ? lines[at + 1] : isPair(at - 1) ? lines[at - 1] : undefined;
      return `<span class="diff-${kind}">${other ? markDifference(text, other.text) : escapeText(text)}\n</span>`;
    })
    .join("");
}

/** Renders a diff's whole text, its start or its end. Only the whole tells what kind each line is. */
export function diffRenderer(lines: DiffLine[]): (part: string) => string {
  const whole = diffText(lines);
  return (part) => {
    const texts = part.split(/\r?\n/);
    const first = whole.startsWith(texts.join("\n")) ? 0 : lines.length - texts.length;
    return diffHtml(texts.map((text, at) => ({ kind: lines[first + at]?.kind ?? "same", text })));
  };
}

export function diffText(lines: DiffLine[]): string {
  return lines.map(({ text }) => text).join("\n");
}

function markDifference(line: string, other: string): string {
  const [ours, theirs] = [[...line], [...other]];
  const shorter = Math.min(ours.length, theirs.length);
  let [start, end] = [1, 0];
  while (start < shorter && ours[start] === theirs[start]) start++;
  while (start + end < shorter && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
  const part = (from: number, to?: number): string => escapeText(ours.slice(from, to).join(""));
  return `${part(0, start)}<mark>${part(start, ours.length - end)}</mark>${part(ours.length - end)}`;
}
