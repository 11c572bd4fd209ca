/**
 * A field's error, whether the browser or the server found it, reaches the field as the control's `invalid` event.
 * `Field` shows it, so a form only has to give each control the `name` that the route knows it by.
 */
import { type FieldError, formatNumber, plural } from "@stepmark/core";
import { type FormEvent, useEffect, useState } from "react";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The error of the control with this id, and the handlers for the element round it. */
export function useFieldError(id: string): {
  error: string | null;
  handlers: { onInvalid: (event: FormEvent) => void; onChange: () => void };
} {
  const [error, setError] = useState<string | null>(null);
  useEffect(() => {
    if (!error) return;
    const form = (document.getElementById(id) as Control | null)?.form;
    const clear = (): void => setError(null);
    form?.addEventListener("submit", clear);
    return () => form?.removeEventListener("submit", clear);
  }, [id, error]);
  const onInvalid = (event: FormEvent): void => {
    const control = event.target as Control;
    event.preventDefault();
    setError(describeInvalid(control));
    const folded = control.closest("details");
    if (folded) folded.open = true;
    if (control.form?.querySelector(":invalid") === control) control.focus();
  };
  return { error, handlers: { onInvalid, onChange: () => setError(null) } };
}

/** Shows the server's errors beside the controls that they name. Says whether each one found its control. */
export function showFieldErrors(form: HTMLFormElement, errors: readonly FieldError[]): boolean {
  const controls = [...form.querySelectorAll<Control>(".field [name]:enabled, .check [name]:enabled")];
  const placed = errors.flatMap(({ field, message }) => {
    const control = controls.find(({ name }) => name === field.replace(/\[\d+\]$/, ""));
    control?.setCustomValidity(message);
    return control ?? [];
  });
  for (const control of placed) control.checkValidity();
  for (const control of placed) control.setCustomValidity("");
  return placed.length > 0 && placed.length === errors.length;
}

/** In our words, since each browser has its own, and in its own language. */
function describeInvalid(control: Control): string {
  const { validity, type, min, max, step, minLength, title } = control as HTMLInputElement;
  if (validity.customError) return control.validationMessage;
  if (type === "number") {
    const kind = step === "" || step === "1" ? "a whole number" : "a number";
    const [from, to] = [min, max].map((limit) => limit && formatNumber(Number(limit)));
    const range =
      from && to ? ` from ${from} to ${to}` : from ? `, ${from} or more` : to && `, ${to} or less`;
    return `Enter ${kind}${range}${validity.stepMismatch && kind === "a number" ? `, in steps of ${step}` : ""}.`;
  }
  if (validity.rangeUnderflow) return `Choose ${min} or later.`;
  if (type === "date") return "Enter a whole date, with its day, month and year.";
  if (type === "file") return "Choose a file.";
  if (validity.tooShort) return `Enter at least ${plural(minLength, "character")}.`;
  return validity.patternMismatch && title ? `${title}.` : "Fill this in.";
}
