import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { ApiError } from "../lib/api.ts";
import { Button } from "./button.tsx";
import { showFieldErrors } from "./field-errors.ts";
import { ErrorNotice } from "./notice.tsx";

interface FormProps {
  /** The form's mutation: its error is shown, beside the field at fault if it names one, and the button is disabled while it runs. */
  action?: { isPending: boolean; error: Error | null };
  submit: string;
  danger?: boolean;
  disabled?: boolean;
  /** `value` reads an uncontrolled field by its `name`. */
  onSubmit: (value: (name: string) => string) => void;
  onCancel?: () => void;
  /** Shown in place of the action's error, where the caller offers a way on from it. */
  refusal?: ReactNode;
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
  refusal,
  aside,
  children,
}: FormProps): ReactElement {
  const form = useRef<HTMLFormElement>(null);
  const error = action?.error;
  const [besideFields, setBesideFields] = useState(false);
  useLayoutEffect(() => {
    setBesideFields(
      error instanceof ApiError && !!form.current && showFieldErrors(form.current, error.fields),
    );
  }, [error]);
  return (
    <form
      ref={form}
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        if (!action?.isPending) onSubmit((name) => String(data.get(name) ?? ""));
      }}
    >
      {children}
      {refusal || (!besideFields && <ErrorNotice error={error} />)}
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
