import { type ReactElement, useId, useLayoutEffect, useRef } from "react";
import { isComposing } from "../../lib/keys.ts";
import { Button } from "../button.tsx";
import type { Action } from "./editor-state.ts";

interface StepTextFieldProps {
  label: string;
  text: string;
  maxLength: number;
  dispatch: (action: Action) => void;
  /** What Enter does, where that is more than leaving the field. */
  onDone?: () => void;
}

/** Takes the keyboard until Enter or Escape. What is typed is kept either way. */
export function StepTextField(props: StepTextFieldProps): ReactElement {
  const { label, text, maxLength, dispatch } = props;
  const close = (): void => dispatch({ type: "close" });
  const { onDone = close } = props;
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
          if (!ends || isComposing(event.nativeEvent)) return;
          event.preventDefault();
          (event.key === "Enter" ? onDone : close)();
        }}
      />
      <div className="row">
        <Button compact shortcut="Enter" onClick={onDone}>
          Done
        </Button>
        <span className="muted small">Shift+Enter starts a new line</span>
      </div>
    </div>
  );
}
