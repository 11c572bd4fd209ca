import type { Json } from "@stepmark/core";
import { parseJson } from "./parse-json.ts";

const WORDS: Record<string, string> = { True: "true", False: "false", None: "null", nan: "null" };
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\\": "\\", "'": "'", '"': '"' };

/**
 * A list or object saved in a cell: as JSON, as Python's `repr` (pandas' `to_csv`), or as NumPy's, which
 * leaves out the commas. Undefined for any other text.
 */
export function parseLiteral(cell: string): Json | undefined {
  const text = cell.trim();
  if (!/^[[{]/.test(text) || !/[\]}]$/.test(text)) return undefined;
  const json = parseJson(text);
  if ("value" in json) return json.value;
  const python = parseJson(asJson(text));
  return "value" in python ? python.value : undefined;
}

function asJson(text: string): string {
  const next = /['"{}[\],:]|[^\s'"{}[\],:]+/g;
  let json = "";
  let afterValue = false;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    let token = match[0];
    if (token === "'" || token === '"') {
      let end = next.lastIndex;
      while (end < text.length && text[end] !== token) end += text[end] === "\\" ? 2 : 1;
      token = JSON.stringify(unescapePython(text.slice(next.lastIndex, end)));
      next.lastIndex = end + 1;
    } else if (Object.hasOwn(WORDS, token)) {
      token = WORDS[token] ?? token;
    }
    json += afterValue && !/^[\]},:]$/.test(token) ? `,${token}` : token;
    afterValue = !/^[[{,:]$/.test(token);
  }
  return json;
}

/** Only the escapes that `repr` writes, so that a typed `\frac` keeps its backslash. */
function unescapePython(body: string): string {
  return body.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5}|.)/gs, (whole, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
  );
}
