/** Maps the start of each `{` and `\begin` to the end of its `}` or `\end`. */
export function matchGroups(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  const braces: number[] = [];
  const environments: number[] = [];
  for (const { 0: token, index } of text.matchAll(/\\(?:begin|end)\{[a-zA-Z*]+\}|\\.|[{}]/g)) {
    if (token === "{") braces.push(index);
    else if (token.startsWith("\\begin")) environments.push(index);
    else if (token === "}" || token.startsWith("\\end")) {
      const start = (token === "}" ? braces : environments).pop();
      if (start !== undefined) ends.set(start, index + token.length);
    }
  }
  return ends;
}
