import type { Completion } from "@stepmark/core";
import type { ReactElement } from "react";

export function CompletionCode({ code, url }: Completion): ReactElement {
  return (
    <div className="stack">
      <p>
        Your completion code is <strong>{code}</strong>.
      </p>
      <div>
        <a className="button primary" href={url}>
          Return to Prolific
        </a>
      </div>
    </div>
  );
}
