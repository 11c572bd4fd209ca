import { type ComponentProps, type ReactElement, type ReactNode, useId } from "react";

interface Labelled {
  label: ReactNode;
  hint?: ReactNode;
}

interface ControlIds {
  id: string;
  "aria-describedby": string | undefined;
}

function Field({
  label,
  hint,
  inline,
  control,
}: Labelled & { inline?: boolean; control: (ids: ControlIds) => ReactElement }): ReactElement {
  const id = useId();
  const input = control({ id, "aria-describedby": hint ? `${id}-hint` : undefined });
  return (
    <div className={inline ? "check" : "field"}>
      {inline && input}
      <label htmlFor={id}>{label}</label>
      {!inline && input}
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
  value,
  options,
  onChange,
}: SelectProps<T>): ReactElement {
  const control = (ids: ControlIds): ReactElement => (
    <select className="input" value={value} onChange={(event) => onChange(event.target.value as T)} {...ids}>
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

export function Checkbox({ label, hint, checked, onChange }: CheckboxProps): ReactElement {
  const control = (ids: ControlIds): ReactElement => (
    <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} {...ids} />
  );
  return <Field inline {...{ label, hint, control }} />;
}
