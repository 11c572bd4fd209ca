import type { SolutionRow } from "@stepmark/core";
import type { ReactElement } from "react";
import { useChemistry } from "../../components/rich-text/chemistry.ts";
import { matchHtml } from "../../components/rich-text/match-html.ts";

/** Where in a solution's steps a search found its phrase. */
export function FoundPhrase({
  step,
  before,
  text,
  after,
  paragraph,
}: NonNullable<SolutionRow["found"]>): ReactElement {
  useChemistry(paragraph?.text ?? "");
  return (
    <p className="found muted small">
      Step {step + 1}:{" "}
      {paragraph ? (
        <span dangerouslySetInnerHTML={{ __html: matchHtml(paragraph.text, paragraph.at, text.length) }} />
      ) : (
        <>
          {before}
          <mark>{text}</mark>
          {after}
        </>
      )}
    </p>
  );
}
