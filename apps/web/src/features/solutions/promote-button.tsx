import { formatNumber, type GoldUse, plural } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { Select } from "../../components/fields.tsx";
import { GOLD_USE_NAMES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction } from "../../lib/queries.ts";

export function PromoteButton({
  ids,
  onDone,
}: {
  ids: number[];
  onDone: (outcome: string) => void;
}): ReactElement {
  const name = useProjectName();
  const [use, setUse] = useState<GoldUse>("gold");
  const promote = useAction("POST /projects/{name}/gold-promotions", ({ promoted }) => {
    const rest =
      promoted < ids.length
        ? ` Passed over ${formatNumber(ids.length - promoted)} with no undisputed verdict.`
        : "";
    onDone(`Promoted ${plural(promoted, "solution")} to gold.${rest}`);
  });
  return (
    <ConfirmButton
      compact
      label="Promote to gold"
      title={`Promote ${plural(ids.length, "solution")} to gold?`}
      onConfirm={() => promote.mutateAsync({ name, body: { use, from: ids } })}
    >
      <p>
        The consensus becomes the gold verdict. Only finished solutions on which nobody disagreed are
        promoted.
      </p>
      <Select label="Use as" value={use} options={GOLD_USE_NAMES} onChange={setUse} />
    </ConfirmButton>
  );
}
