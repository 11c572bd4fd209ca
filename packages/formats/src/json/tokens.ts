import { JsonScanner } from "./json-scanner.ts";

/** Strings, punctuation and bare words, exactly as written. It does not check the grammar. */
export function* jsonTokens(text: string): Generator<string, void> {
  const scanner = new JsonScanner();
  const next = /["{}[\],:]|[^\s"{}[\],:]+/g;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    if (match[0] === '"') {
      const end = scanner.scan(text, match.index);
      next.lastIndex = end < 0 ? text.length : end;
    }
    yield text.slice(match.index, next.lastIndex);
  }
}
