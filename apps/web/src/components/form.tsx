import type { ReactElement, ReactNode } from "react";
import { Button } from "./button.tsx";
import { ErrorNotice } from "./notice.tsx";

interface FormProps {
  /** The form's mutation: its error is shown, and the button is disabled while it runs. */
  action?: { isPending: boolean; error: Error | null };
  submit: string;
  danger?: boolean;
  disabled?: boolean;
  /** `value` reads an uncontrolled field by its `name`. */
  onSubmit: (value: (name: string) => string) => void;
  onCancel?: () => void;
  /** Shown beside the buttons. */
  aside?: ReactNode;
  children?: ReactNode;
}

export function Form({
  action,
  submit,
  danger,
  disabled,
  onSubmit,
  onCancel,
  aside,
  children,
}: FormProps): ReactElement {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        if (!action?.isPending) onSubmit((name) => String(data.get(name) ?? ""));
      }}
    >
      {children}
      <ErrorNotice error={action?.error} />
      <div className="row">
        <Button
          type="submit"
          variant={danger ? "danger" : "primary"}
          disabled={disabled}
          aria-disabled={action?.isPending}
        >
          {submit}
        </Button>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        {aside}
      </div>
    </form>
  );
}
