import type { ReactElement } from "react";
import type { KeyMap } from "../../lib/keys.ts";

/** A shortcut as a button. */
export function KeyHint(props: {
  name: string;
  title: string;
  pressed?: boolean;
  keys: KeyMap;
}): ReactElement {
  const { name, title, pressed, keys } = props;
  return (
    <button type="button" className="key-hint" aria-pressed={pressed} onClick={keys[name]}>
      <kbd aria-hidden>{name === "ArrowDown" ? "↓" : name.toUpperCase()}</kbd>
      {title}
    </button>
  );
}
