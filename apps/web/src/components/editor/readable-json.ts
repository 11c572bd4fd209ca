const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s,:{}[\]"]+/g;
const MAX_DEPTH = 40;

/**
 * A JSON object or array as an indented outline; any other text as it is. It works on the source's own
 * tokens, because parsing would respell `1.0`, round long numbers and drop a repeated key.
 */
export function readableJson(source: string): string {
  if (!/^\s*[[{]/.test(source)) return source;
  try {
    JSON.parse(source);
    const tokens = (source.match(TOKEN) ?? []).reverse();
    return readValue(tokens, 0).lines.join("\n");
  } catch {
    return source;
  }
}

/** The keys of a JSON object, each with its lines of the outline. Null for any other text. */
export function readableEntries(
  source: string,
): { key: string; lines: string[]; isRepeated: boolean }[] | null {
  if (!/^\s*\{/.test(source)) return null;
  try {
    JSON.parse(source);
    const tokens = (source.match(TOKEN) ?? []).slice(1, -1).reverse();
    const entries: { key: string; lines: string[] }[] = [];
    while (tokens.length > 0)
      entries.push({ key: JSON.parse(tokens.at(-1) ?? ""), lines: readEntry(tokens, "{", 0) });
    const firsts = new Map(entries.toReversed().map((entry) => [entry.key, entry]));
    const repeated = new Set(
      entries.filter((entry) => firsts.get(entry.key) !== entry).map(({ key }) => key),
    );
    return entries.map((entry) => ({ ...entry, isRepeated: repeated.has(entry.key) }));
  } catch {
    return null;
  }
}

interface Value {
  lines: string[];
  nested: boolean;
}

/** Takes one value from the end of `tokens`. */
function readValue(tokens: string[], depth: number): Value {
  if (depth > MAX_DEPTH) throw new RangeError("Too deep to read as an outline.");
  const open = tokens.pop() ?? "";
  if (open !== "{" && open !== "[") return { lines: formatToken(open).split("\n"), nested: false };
  const close = open === "{" ? "}" : "]";
  const entries: string[][] = [];
  while (tokens.at(-1) !== close) entries.push(readEntry(tokens, open, depth));
  tokens.pop();
  return entries.length ? { lines: entries.flat(), nested: true } : { lines: [open + close], nested: false };
}

function readEntry(tokens: string[], open: string, depth: number): string[] {
  const lead = open === "{" ? `${formatToken(tokens.pop() ?? "")}:` : "-";
  const { lines, nested } = readValue(tokens, depth + 1);
  const indented = lines.map((line) => `  ${line}`);
  const ownLines = open === "{" && (nested || lines.length > 1);
  return ownLines ? [lead, ...indented] : [`${lead} ${lines[0]}`, ...indented.slice(1)];
}

/** A string keeps its quotes where it could pass for something else: `"5"` is not `5`. */
function formatToken(token: string): string {
  if (!token.startsWith('"')) return token;
  const text: string = JSON.parse(token);
  const ambiguous =
    /^(?:|true|false|null|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)$|^[\s"[{]|^- |[ \t]$|[^\P{Cc}\n\t]/iu;
  // Several lines are a file or a program's output, which escapes would make unreadable.
  return ambiguous.test(text) && !text.trim().includes("\n") ? token : text;
}
