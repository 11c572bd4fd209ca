import type { ReactElement } from "react";
import { flushSync } from "react-dom";
import { useKeys } from "../../lib/keys.ts";
import { Button } from "../button.tsx";
import { Dialog } from "../dialog.tsx";
import { TextField } from "../fields.tsx";
import { Form } from "../form.tsx";

const WORDS = {
  bad_problem: { title: "Report a bad problem", label: "What is wrong with the problem?", submit: "Report" },
  give_up: { title: "Give up on this solution", label: "Why are you giving up?", submit: "Give up" },
};
export type Decline = keyof typeof WORDS;

export function DeclineButtons({ onDecline }: { onDecline: (decline: Decline) => void }): ReactElement {
  return (
    <div className="row">
      <Button shortcut="B" onClick={() => onDecline("bad_problem")}>
        Bad problem
      </Button>
      <Button shortcut="Q" onClick={() => onDecline("give_up")}>
        Give up
      </Button>
    </div>
  );
}

interface DeclineDialogProps {
  decline: Decline;
  hint: string;
  /** The reason that was given before, where this is a correction. */
  reason?: string;
  onConfirm: (reason: string) => void;
  onClose: () => void;
}

export function DeclineDialog({
  decline,
  hint,
  reason,
  onConfirm,
  onClose,
}: DeclineDialogProps): ReactElement {
  const { title, label, submit } = WORDS[decline];
  useKeys({ Escape: onClose }, { inDialog: true });
  const confirm = (given: string): void => {
    // Closed first, since the next task takes the focus only if no field has it.
    flushSync(onClose);
    onConfirm(given);
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Form submit={submit} onSubmit={(value) => confirm(value("reason").trim())} onCancel={onClose}>
        <TextField
          name="reason"
          defaultValue={reason}
          required
          pattern=".*\S.*"
          maxLength={5000}
          autoComplete="off"
          {...{ label, hint }}
        />
      </Form>
    </Dialog>
  );
}
