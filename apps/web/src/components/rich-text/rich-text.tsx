import "katex/dist/katex.min.css";
import "./rich-text.css";
import { memo, type ReactElement, useEffect, useMemo, useRef } from "react";
import { useChemistry } from "./chemistry.ts";
import { excerptHtml } from "./excerpt-html.ts";
import { segmentHtml } from "./segment-html.ts";
import { splitText } from "./split-text.ts";
import { answerHtml, rawHtml, textHtml } from "./text-html.ts";
import { watchOverflow } from "./watch-overflow.ts";

interface TextProps {
  text: string;
  /** Show the exact source instead. */
  raw?: boolean;
}

interface RichTextProps extends TextProps {
  className?: string;
  /** For text that an admin wrote: links are clickable. Never for a model's text. */
  trusted?: boolean;
}

/** A model's text or the guidelines, as Markdown with maths. */
export const RichText = memo(function RichText({
  text,
  raw,
  className,
  trusted,
}: RichTextProps): ReactElement {
  const hasChemistry = useChemistry(text);
  const html = useMemo(
    () => (raw ? rawHtml(text) : textHtml(text, trusted)),
    [text, raw, trusted, hasChemistry],
  );
  return <Rendered html={html} className={className} />;
});

/** An expected answer, which is usually LaTeX without delimiters. */
export const AnswerText = memo(function AnswerText({ text, raw }: TextProps): ReactElement {
  useChemistry(text);
  return (
    <Rendered html={raw ? rawHtml(text) : `<div class="rich-block" dir="auto">${answerHtml(text)}</div>`} />
  );
});

/** The start of a text on one line, for tables. */
export const Excerpt = memo(function Excerpt({ text }: { text: string }): ReactElement {
  useChemistry(text);
  return <span className="rich-excerpt" dir="auto" dangerouslySetInnerHTML={{ __html: excerptHtml(text) }} />;
});

/** A piece of a line, with its maths typeset and no Markdown. */
export function InlineText({ text }: { text: string }): ReactElement {
  useChemistry(text);
  return (
    <span
      className="rich-text"
      dangerouslySetInnerHTML={{ __html: splitText(text).map(segmentHtml).join("") }}
    />
  );
}

function Rendered({ html, className }: { html: string; className?: string }): ReactElement {
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => (root.current && html ? watchOverflow(root.current) : undefined), [html]);
  useEffect(() => {
    if (!html.includes('class="rich-language"')) return;
    // Offline, the code stays plain.
    import("./colour-code.ts").then(
      ({ colourBlocks }) => root.current && colourBlocks(root.current),
      () => {},
    );
  }, [html]);
  // React rewrites the content, closing any open figure, whenever this object is a new one.
  const content = useMemo(() => ({ __html: html }), [html]);
  const classes = className ? `rich-text ${className}` : "rich-text";
  return <div ref={root} className={classes} dangerouslySetInnerHTML={content} />;
}
