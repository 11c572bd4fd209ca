import { type ComponentProps, type ReactElement, type ReactNode, useId } from "react";
import { useFieldError } from "./field-errors.ts";

interface Labelled {
  label: ReactNode;
  hint?: ReactNode;
  /** The field's name in the request. The server's error about it is then shown beside it. */
  name?: string;
}

interface ControlIds {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

function Field({
  label,
  hint,
  inline,
  control,
}: Labelled & { inline?: boolean; control: (ids: ControlIds) => ReactElement }): ReactElement {
  const id = useId();
  const { error, handlers } = useFieldError(id);
  const notes = [error && `${id}-error`, hint && `${id}-hint`].filter(Boolean).join(" ");
  const input = control({
    id,
    "aria-describedby": notes || undefined,
    "aria-invalid": error ? true : undefined,
  });
  return (
    <div className={inline ? "check" : "field"} {...handlers}>
      {inline && input}
      <label htmlFor={id}>{label}</label>
      {!inline && input}
      {error && (
        <p id={`${id}-error`} className="field-error small" role="alert">
          {error}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({
  label,
  hint,
  className = "",
  ...rest
}: Labelled & ComponentProps<"input">): ReactElement {
  return (
    <Field
      {...{ label, hint }}
      control={(ids) => <input className={`input ${className}`} {...ids} {...rest} />}
    />
  );
}

export function TextArea({
  label,
  hint,
  className = "",
  ...rest
}: Labelled & ComponentProps<"textarea">): ReactElement {
  return (
    <Field
      {...{ label, hint }}
      control={(ids) => <textarea className={`input ${className}`} rows={3} {...ids} {...rest} />}
    />
  );
}

interface SelectProps<T extends string> extends Labelled {
  value: T;
  /** What each value is called. */
  options: Partial<Record<T, string>>;
  onChange: (value: T) => void;
}

export function Select<T extends string>({
  label,
  hint,
  name,
  value,
  options,
  onChange,
}: SelectProps<T>): ReactElement {
  const control = (ids: ControlIds): ReactElement => (
    <select
      className="input"
      name={name}
      value={value}
      onChange={(event) => onChange(event.target.value as T)}
      {...ids}
    >
      {Object.entries<string | undefined>(options).map(([option, title]) => (
        <option key={option} value={option}>
          {title}
        </option>
      ))}
    </select>
  );
  return <Field {...{ label, hint, control }} />;
}

interface CheckboxProps extends Labelled {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, name, checked, onChange }: CheckboxProps): ReactElement {
  const control = (ids: ControlIds): ReactElement => (
    <input
      type="checkbox"
      name={name}
      checked={checked}
      onChange={(event) => onChange(event.target.checked)}
      {...ids}
    />
  );
  return <Field inline {...{ label, hint, control }} />;
}
