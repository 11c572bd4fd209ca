import { type AnnotatorAction, formatNumber, plural } from "@stepmark/core";
import type { ReactElement } from "react";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { TextField } from "../../components/fields.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction } from "../../lib/queries.ts";

function wording(
  person: string,
  held: number,
  counted: number,
): Record<AnnotatorAction, [label: string, question: string, effect: string]> {
  const work = plural(held, "held annotation");
  return {
    retake: [
      "Grant a retake",
      `Grant ${person} a retake?`,
      "They sit a new exam, on questions that they have not seen as far as there are enough. They get no real work until they pass.",
    ],
    exempt: [
      "Exempt",
      `Exempt ${person} from screening?`,
      "They get real work at once. Hidden gold still checks it.",
    ],
    pause: [
      "Pause",
      `Pause ${person}?`,
      "They get no more work. All their work that no run of good gold vouches for is held until you release it.",
    ],
    reinstate: [
      "Reinstate",
      `Reinstate ${person}?`,
      "They get work again, and their test starts at zero. Held work stays held until you release it or have it relabelled.",
    ],
    release: [
      `Release the ${formatNumber(held)}`,
      `Release ${work}?`,
      "They count again, in verdicts, statistics and training exports.",
    ],
    relabel: [
      `Relabel the ${formatNumber(held)}`,
      `Have ${work} relabelled?`,
      "They will never count, and their solutions go back to the queue for other people. They stay on record, and in the time report.",
    ],
    "relabel-all": [
      `Relabel all ${formatNumber(held + counted)}`,
      `Have all the work of ${person} relabelled?`,
      "None of it will count, whether it is held or not, and its solutions go back to the queue for other people. It stays on record, and in the time report.",
    ],
  };
}

export function ActionButton({
  person,
  held,
  counted = 0,
  action,
}: {
  person: string;
  held: number;
  counted?: number;
  action: AnnotatorAction;
}): ReactElement {
  const name = useProjectName();
  const change = useAction("POST /projects/{name}/annotators/{person}/actions");
  const [label, title, effect] = wording(person, held, counted)[action];
  return (
    <ConfirmButton
      {...{ label, title }}
      danger={action === "pause"}
      onConfirm={(value) =>
        change.mutateAsync({ name, person, body: { action, note: value("note") || undefined } })
      }
    >
      <p>{effect}</p>
      {action === "pause" && (
        <TextField label="Why" name="note" hint="They will see this." maxLength={1000} />
      )}
    </ConfirmButton>
  );
}
