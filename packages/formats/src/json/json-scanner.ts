const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '"\\[]{}',
  (character) => character.charCodeAt(0),
);

/** Finds where a JSON list, object or string ends, across any number of pieces of text. */
export class JsonScanner {
  private depth = 0;
  private inString = false;
  private escaped = false;

  /** The index after the value's last character, or -1 if it goes on past `text`. */
  scan(text: string, start: number): number {
    let { depth, inString, escaped } = this;
    let end = -1;
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (inString) {
        // Most of a record is text, so skip straight to the next quote.
        const from = escaped ? at + 1 : at;
        const quote = text.indexOf('"', from);
        at = quote < 0 ? text.length : quote;
        let backslashes = 0;
        while (at - backslashes > from && text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
        inString = quote < 0 || backslashes % 2 === 1;
        escaped = quote < 0 && backslashes % 2 === 1;
      } else if (code === QUOTE) inString = true;
      else if (code === OPEN_LIST || code === OPEN_OBJECT) depth++;
      else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
      if (depth <= 0 && !inString) {
        end = at + 1;
        break;
      }
    }
    Object.assign(this, { depth, inString, escaped });
    return end;
  }
}
