import "./guidelines.css";
import { memo, type ReactElement } from "react";
import { InlineText } from "../../components/rich-text/rich-text.tsx";
import { changedPassages } from "./changed-passages.ts";

/** The wording that differs between two versions: added text underlined, removed text struck through. */
export const Passages = memo(function Passages({
  before,
  after,
}: {
  before: string;
  after: string;
}): ReactElement {
  const passages = changedPassages(before.replaceAll("**", ""), after.replaceAll("**", ""));
  return (
    <div className="changes">
      {passages.length === 0 && <p>No wording differs.</p>}
      {passages.map(({ heading, pieces }, position) => (
        <p key={position} dir="auto">
          {heading && (
            <span className="eyebrow">
              <InlineText text={heading} />
            </span>
          )}
          {pieces.map(({ text, change }, index) => {
            const Mark = change === "added" ? "ins" : change === "removed" ? "del" : "span";
            return (
              <Mark key={index}>
                <InlineText text={text} />
              </Mark>
            );
          })}
        </p>
      ))}
    </div>
  );
});
