import { escapeText } from "./escape-text.ts";
import type { Formula, Segment } from "./split-text.ts";
import { typeset } from "./typeset.ts";

export function segmentHtml(segment: Segment): string {
  switch (segment.kind) {
    case "prose":
      return escapeText(segment.body);
    case "formula":
      return formulaHtml(segment);
    case "code":
      return `<code dir="ltr">${escapeText(segment.body)}</code>`;
    case "figure":
      return `<details class="rich-figure"><summary>Figure (Asymptote source)</summary>${preformatted(segment.body)}</details>`;
    case "code-block": {
      const lineEnd = segment.body.indexOf("\n");
      const language = segment.body.slice(0, lineEnd).trim();
      const label = language && `<span class="rich-language">${escapeText(language)}</span>`;
      return preformatted(segment.body.slice(lineEnd), label);
    }
  }
}

function formulaHtml({ tex, source, display }: Formula): string {
  const html = typeset(tex, display);
  const content =
    html ??
    `<code class="rich-source" title="This formula could not be typeset">${escapeText(source)}</code>`;
  return `<span class="${display ? "rich-display rich-scroll" : "rich-maths"}" dir="ltr">${content}</span>`;
}

function preformatted(code: string, label = ""): string {
  const trimmed = code.replace(/^[ \t]*\n/, "").trimEnd();
  return `<pre class="rich-scroll" dir="ltr">${label}<code>${escapeText(trimmed)}</code></pre>`;
}
