import { type AnnotatorQuality, capitalised } from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { STATUS_TONES } from "../../lib/names.ts";

export function StatusBadges({
  annotator: { status, gone, role, flags },
}: {
  annotator: AnnotatorQuality;
}): ReactElement {
  return (
    <span className="row">
      {gone ? (
        <Badge>Off the project</Badge>
      ) : (
        <Badge tone={STATUS_TONES[status]}>{capitalised(status)}</Badge>
      )}
      {role !== "annotator" && <Badge>{capitalised(role)}</Badge>}
      {flags.includes("fast") && <Badge tone="warn">Very fast</Badge>}
      {flags.includes("gives-up") && <Badge tone="warn">Gives up often</Badge>}
    </span>
  );
}
