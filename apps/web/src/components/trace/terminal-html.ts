// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminals are driven by control characters
import Anser from "anser";
import { escapeText } from "../rich-text/escape-text.ts";

/** Every escape code but those for colour and weight: cursor moves, window titles, character sets. */
const OTHER_CODES = /\x1b(?:\[[\d;:?<=>]*[@-ln-~]|\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|[()][\dA-Z]|[=>78])/g;
const COLOUR_CODE = /\x1b\[[\d;]*m/g;

/** The lines that a terminal would end up showing, still with their colour codes. A progress bar is its last state. */
export function terminalLines(output: string): string[] {
  return output
    .replace(OTHER_CODES, "")
    .split("\n")
    .map((line) => {
      const states = line.split("\r");
      const last = Math.max(
        0,
        states.findLastIndex((state) => withoutColours(state) !== ""),
      );
      return states
        .map((state, at) => (at < last ? (state.match(COLOUR_CODE) ?? []).join("") : state))
        .join("");
    });
}

export function withoutColours(text: string): string {
  return text.replace(COLOUR_CODE, "");
}

/** Text with colour codes as inert HTML. No code can hide text: the style sheet keeps every colour readable. */
export function terminalHtml(text: string): string {
  return Anser.ansiToJson(text, { remove_empty: true })
    .map(({ content, fg, bg, decorations }) => {
      const classes = [fg && "fg", bg && "bg", ...decorations].flatMap((name) =>
        name ? `ansi-${name}` : [],
      );
      if (classes.length === 0) return escapeText(content);
      const colours = `${fg ? `--fg:rgb(${fg});` : ""}${bg ? `--bg:rgb(${bg});` : ""}`;
      return `<span class="${classes.join(" ")}" style="${escapeText(colours)}">${escapeText(content)}</span>`;
    })
    .join("");
}
