const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('"\\[]{}', (mark) =>
  mark.charCodeAt(0),
);

/** Finds where a JSON list, object or string ends, across any number of pieces of text. */
export class JsonScanner {
  private depth = 0;
  private inString = false;
  private escaped = false;

  /** The index after the value's last character, or -1 if it goes on past `text`. */
  scan(text: string, from: number): number {
    let { depth, inString, escaped } = this;
    let end = -1;
    for (let at = from; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (inString) {
        if (escaped) escaped = false;
        else if (code === BACKSLASH) escaped = true;
        else if (code === QUOTE) inString = false;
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
