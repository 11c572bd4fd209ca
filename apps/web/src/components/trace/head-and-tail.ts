const HEAD = { lines: 10, characters: 1000 };
const TAIL = { lines: 8, characters: 700 };
/** Less than this is not worth a key to unfold. */
const FEWEST_HIDDEN = { lines: 6, characters: 600 };

interface Folded {
  head: string;
  tail: string;
  /** How much lies between them. */
  count: number;
  unit: "line" | "character";
}

/** Null for a text that is short enough to show whole. */
export function headAndTail(text: string): Folded | null {
  const lines = text.split("\n");
  const start = lines.slice(0, HEAD.lines).join("\n");
  const end = lines.slice(-TAIL.lines).join("\n");
  const [head, tail] = [start.slice(0, HEAD.characters), end.slice(-TAIL.characters)];
  const hidden = {
    lines: lines.length - HEAD.lines - TAIL.lines,
    characters: text.length - head.length - tail.length,
  };
  if (hidden.lines < FEWEST_HIDDEN.lines && hidden.characters < FEWEST_HIDDEN.characters) return null;
  return hidden.lines >= FEWEST_HIDDEN.lines
    ? { head, tail, count: lines.length - head.split("\n").length - tail.split("\n").length, unit: "line" }
    : { head, tail, count: hidden.characters, unit: "character" };
}
