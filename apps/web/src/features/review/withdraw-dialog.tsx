import type { ReviewCase } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Dialog } from "../../components/dialog.tsx";
import { Form } from "../../components/form.tsx";
import { WholeProblemField } from "../../components/whole-problem-field.tsx";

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
        <WholeProblemField others={others} checked={wholeProblem} onChange={setWholeProblem} />
      </Form>
    </Dialog>
  );
}
