import { type ReactElement, useId, useLayoutEffect, useRef } from "react";
import { Button } from "../button.tsx";
import type { Action } from "./editor-state.ts";

interface StepTextFieldProps {
  label: string;
  text: string;
  maxLength: number;
  dispatch: (action: Action) => void;
}

/** Takes the keyboard until Enter or Escape. What is typed is kept either way. */
export function StepTextField({ label, text, maxLength, dispatch }: StepTextFieldProps): ReactElement {
  const id = useId();
  const ref = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const field = ref.current;
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
    field?.parentElement?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div className="field step-field">
      <label htmlFor={id}>{label}</label>
      <textarea
        ref={ref}
        id={id}
        className="input"
        dir="auto"
        rows={2}
        value={text}
        maxLength={maxLength}
        onChange={(event) => dispatch({ type: "type", text: event.target.value })}
        onKeyDown={(event) => {
          const ends = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
          if (!ends || event.nativeEvent.isComposing) return;
          event.preventDefault();
          dispatch({ type: "close" });
        }}
      />
      <div className="row">
        <Button compact shortcut="Enter" onClick={() => dispatch({ type: "close" })}>
          Done
        </Button>
        <span className="muted small">Shift+Enter starts a new line</span>
      </div>
    </div>
  );
}
