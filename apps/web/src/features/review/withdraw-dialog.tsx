import { plural, type ReviewCase } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Dialog } from "../../components/dialog.tsx";
import { Checkbox } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";

interface WithdrawDialogProps {
  reviewed: ReviewCase;
  action: { isPending: boolean; error: Error | null };
  onWithdraw: (wholeProblem: boolean) => void;
  onClose: () => void;
}

export function WithdrawDialog({
  reviewed: { others, reason },
  action,
  onWithdraw,
  onClose,
}: WithdrawDialogProps): ReactElement {
  const [wholeProblem, setWholeProblem] = useState(reason === "bad-problem");
  return (
    <Dialog title="Withdraw this solution?" onClose={onClose}>
      <Form
        danger
        action={action}
        submit="Withdraw"
        onCancel={onClose}
        onSubmit={() => onWithdraw(wholeProblem)}
      >
        <p>
          Nobody else is given it, and it stays out of training exports. Its annotations are kept, and an
          admin can queue it again.
        </p>
        {others.solutions > 0 && (
          <Checkbox
            label={`Withdraw the problem's ${plural(others.solutions, "other solution")} too`}
            checked={wholeProblem}
            onChange={setWholeProblem}
            hint="Do so if the fault is in the problem. Otherwise they are labelled and exported as usual."
          />
        )}
        {others.gold > 0 && (
          <p>
            The problem is also in {plural(others.gold, "gold question")}, which only an admin can retire.
          </p>
        )}
      </Form>
    </Dialog>
  );
}
