/** KaTeX's invisible struts stick out by this many pixels. */
const SLACK = 2;

let observer: ResizeObserver | undefined;

/** Makes the overflowing regions of `root` reachable by keyboard. Returns a function that stops watching. */
export function watchOverflow(root: HTMLElement): () => void {
  observer ??= new ResizeObserver((entries) => markRegions(entries.map((entry) => entry.target)));
  observer.observe(root);
  // A formula widens when its font arrives, and a figure when it is opened, while the root may keep its size.
  const update = (): void => markRegions([root]);
  document.fonts.addEventListener("loadingdone", update);
  root.addEventListener("toggle", update, true);
  return () => {
    observer?.unobserve(root);
    document.fonts.removeEventListener("loadingdone", update);
    root.removeEventListener("toggle", update, true);
  };
}

function markRegions(roots: Element[]): void {
  const regions = roots.flatMap((root) => [root, ...root.querySelectorAll(".rich-scroll")]);
  // All reads come before any write, so that the page is laid out once.
  const overflowing = regions.map((region) => region.scrollWidth > region.clientWidth + SLACK);
  regions.forEach((region, index) => {
    if (overflowing[index] === region.hasAttribute("tabindex")) return;
    for (const [name, value] of Object.entries({
      tabindex: "0",
      role: "group",
      "aria-label": "Scrolls sideways",
    })) {
      if (overflowing[index]) region.setAttribute(name, value);
      else region.removeAttribute(name);
    }
  });
}
