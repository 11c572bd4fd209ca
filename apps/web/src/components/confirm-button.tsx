import { type ReactElement, type ReactNode, useState } from "react";
import { useSingleMutation } from "../lib/queries.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Form } from "./form.tsx";

interface ConfirmButtonProps {
  label: string;
  /** The dialog's question. */
  title: string;
  danger?: boolean;
  compact?: boolean;
  /** `value` reads a field among the children. A rejection is shown in the dialog. */
  onConfirm: (value: (name: string) => string) => Promise<unknown>;
  /** What will happen. */
  children: ReactNode;
}

/** A button that says what it will do, and asks before doing it. */
export function ConfirmButton({
  label,
  title,
  danger,
  compact,
  onConfirm,
  children,
}: ConfirmButtonProps): ReactElement {
  const [open, setOpen] = useState(false);
  const action = useSingleMutation({ mutationFn: onConfirm, onSuccess: () => setOpen(false) });
  const close = (): void => {
    setOpen(false);
    action.reset();
  };
  return (
    <>
      <Button compact={compact} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && (
        <Dialog title={title} onClose={close}>
          <Form action={action} submit={label} danger={danger} onSubmit={action.mutate} onCancel={close}>
            {children}
          </Form>
        </Dialog>
      )}
    </>
  );
}
