import type { ProlificIds } from "@stepmark/core";
import type { ReactElement } from "react";

/** A name in a table, with the id by which Prolific knows the person. */
export function PersonName({ name, prolific }: { name: string; prolific?: ProlificIds }): ReactElement {
  return (
    <>
      <strong>{name}</strong>
      {prolific && (
        <div className="muted small" title="Prolific id">
          {prolific.participantId}
        </div>
      )}
    </>
  );
}
