import "./guidelines.css";
import { memo, type ReactElement } from "react";
import { changedPassages } from "./changed-passages.ts";

/** The wording that differs between two versions: added text underlined, removed text struck through. */
export const Changes = memo(function Changes({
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
          {heading && <span className="eyebrow">{heading}</span>}
          {pieces.map(({ text, change }, index) => {
            if (!change) return text;
            return change === "added" ? <ins key={index}>{text}</ins> : <del key={index}>{text}</del>;
          })}
        </p>
      ))}
    </div>
  );
});
