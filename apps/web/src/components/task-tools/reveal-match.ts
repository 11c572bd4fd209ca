import { flushSync } from "react-dom";
import { type FoundLine, patternOf } from "./find-lines.ts";

/** Unfolds a step as a click would, marks the query in it, and scrolls to the match that was chosen. */
export function revealMatch(screen: Element, { step, earlier }: FoundLine, query: string): void {
  const shown =
    screen.querySelector(`.turn[data-step="${step}"]`) ?? screen.querySelector(`[data-step="${step}"]`);
  if (!shown) return;
  flushSync(() => {
    for (const fold of shown.querySelectorAll<HTMLElement>(".fold-toggle[aria-expanded=false]")) fold.click();
  });
  const ranges = rangesOf(shown, query);
  const chosen = ranges[earlier] ?? ranges.at(-1);
  CSS.highlights?.set("found", new Highlight(...ranges));
  shown.scrollIntoView({ block: "nearest" });
  // A match may lie far down in one tall block, so it is its own place that is scrolled to.
  const offset = (chosen?.getBoundingClientRect().top ?? 0) - window.innerHeight / 2;
  if (chosen) (shown.closest(".task-steps, dialog") ?? window).scrollBy(0, offset);
}

/** Colouring cuts a line into many nodes, so a match may start in one and end in another. */
function rangesOf(root: Element, query: string): Range[] {
  const nodes: { node: Node; start: number }[] = [];
  let text = "";
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    // The screen's own words are not the trace's.
    if (node.parentElement?.matches(".eyebrow, .tool-title, .fold-toggle")) continue;
    nodes.push({ node, start: text.length });
    text += node.textContent;
  }
  let at = 0;
  const placeOf = (offset: number): [Node, number] => {
    while ((nodes[at + 1]?.start ?? Number.POSITIVE_INFINITY) <= offset) at++;
    return [nodes[at]?.node ?? root, offset - (nodes[at]?.start ?? 0)];
  };
  return Array.from(text.matchAll(patternOf(query)), (match) => {
    const range = new Range();
    range.setStart(...placeOf(match.index));
    range.setEnd(...placeOf(match.index + match[0].length));
    return range;
  });
}
