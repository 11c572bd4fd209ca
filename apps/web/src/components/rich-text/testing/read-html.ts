const CHARACTERS: Record<string, string> = { lt: "<", gt: ">", quot: '"', "#x27": "'", amp: "&" };

function decode(html: string): string {
  return html.replace(/&(lt|gt|quot|#x27|amp);/g, (_, name) => CHARACTERS[name] ?? "");
}

/** The text that is drawn. MathML is left out: it repeats each formula, source and all, for screen readers. */
export function visibleText(html: string): string {
  return decode(html.replace(/<math.*?<\/math>/gs, "").replace(/<[^>]*>/g, "")).trim();
}

/** The LaTeX of each typeset formula. */
export function typesetFormulas(html: string): string[] {
  return [...html.matchAll(/<annotation [^>]*>([^<]*)/g)].map((match) => decode(match[1] ?? "").trim());
}

/** The formulas that are shown as their source. */
export function failedFormulas(html: string): string[] {
  return [...html.matchAll(/<code class="rich-source".*?<\/code>/gs)].map(([code]) => visibleText(code));
}

/** The text outside formulas, code and figures. */
export function proseText(html: string): string {
  return visibleText(html.replace(/<code.*?<\/code>/gs, ""));
}
