const BACKSLASH = 92;

/** The index after the quote that closes the string opened at `start`, or -1. */
function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return -1;
}

/** Strings, punctuation and bare words, exactly as written. It does not check the grammar. */
export function* jsonTokens(text: string): Generator<string, void> {
  const next = /["{}[\],:]|[^\s"{}[\],:]+/g;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    if (match[0] !== '"') {
      yield match[0];
      continue;
    }
    const end = endOfString(text, match.index);
    next.lastIndex = end < 0 ? text.length : end;
    yield text.slice(match.index, next.lastIndex);
  }
}
