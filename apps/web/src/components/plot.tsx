import "./plot.css";
import { type PlotOptions, plot } from "@observablehq/plot";
import { useRouter } from "@tanstack/react-router";
import { type ReactElement, useLayoutEffect, useRef, useState } from "react";

const XLINK = "http://www.w3.org/1999/xlink";

interface PlotProps {
  /** What the plot shows, in a sentence: all that a screen reader gets of it. */
  label: string;
  /** Colours are tokens, such as "var(--accent)". Memoise it, or every render draws the plot afresh. */
  options: PlotOptions;
}

/** An Observable Plot as wide as its container. Links on marks work only by pointer, so offer them in text too. */
export function Plot({ label, options }: PlotProps): ReactElement {
  const { history } = useRouter();
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    if (!ref.current) return;
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const drawn = plot({ height: 240, ...options, width, className: "plot" });
    // The CSP forbids Plot's own style elements once they are in the page. plot.css stands in for them.
    for (const style of drawn.querySelectorAll("style")) style.remove();
    // An element with the role `img` may hold nothing focusable, so links become marks with a click handler.
    for (const link of drawn.querySelectorAll("a")) {
      const href = link.getAttributeNode("href") ?? link.getAttributeNodeNS(XLINK, "href");
      if (!href) continue;
      link.removeAttributeNode(href);
      link.addEventListener("click", () => history.push(href.value));
    }
    drawn.setAttribute("aria-hidden", "true");
    ref.current?.replaceChildren(drawn);
  }, [options, width, history]);

  return (
    <div
      ref={ref}
      className="plot-frame"
      role="img"
      aria-label={label}
      style={{ minHeight: options.height ?? 240 }}
    />
  );
}
