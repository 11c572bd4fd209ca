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
  while (tokens.at(-1) !== close) {
    const lead = open === "{" ? `${formatToken(tokens.pop() ?? "")}:` : "-";
    const { lines, nested } = readValue(tokens, depth + 1);
    const indented = lines.map((line) => `  ${line}`);
    const ownLines = open === "{" && (nested || lines.length > 1);
    entries.push(ownLines ? [lead, ...indented] : [`${lead} ${lines[0]}`, ...indented.slice(1)]);
  }
  tokens.pop();
  return entries.length ? { lines: entries.flat(), nested: true } : { lines: [open + close], nested: false };
}

/** A string keeps its quotes where it could pass for something else: `"5"` is not `5`. */
function formatToken(token: string): string {
  if (!token.startsWith('"')) return token;
  const text: string = JSON.parse(token);
  const ambiguous =
    /^(?:|true|false|null|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)$|^[\s"[{]|^- |[ \t]$|[^\P{Cc}\n\t]/iu;
  return ambiguous.test(text) ? token : text;
}
