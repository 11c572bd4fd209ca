import { useEffect, useRef } from "react";

/** Handlers by key name: a digit, a lower-case letter, "?", or a name such as "Enter" or "ArrowUp". */
export type KeyMap = Record<string, (() => void) | undefined>;

/** The name of the key as `KeyMap` spells it, or null where the press must not act as a shortcut. */
export function keyName(event: KeyboardEvent): string | null {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return null;
  // Digits go by position: AZERTY needs Shift for them, and the number pad may have Num Lock off.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (event.key === "?") return "?";
  if (digit) return event.shiftKey && event.key !== digit ? null : digit;
  if (event.shiftKey) return null;
  if (event.key.length > 1) return event.key;
  // Letters go by what is printed on the key, unless the layout is not a Latin one.
  return /\p{Script=Latin}|\P{L}/u.test(event.key)
    ? event.key.toLowerCase()
    : event.code.slice(3).toLowerCase();
}

/** Shortcuts for a screen. They rest while someone types or a dialog is open. Only arrows auto-repeat. */
export function useKeys(keys: KeyMap): void {
  const current = useRef(keys);
  current.current = keys;
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const name = keyName(event);
      const handler = name && current.current[name];
      if (!handler || event.defaultPrevented || document.querySelector("dialog[open]")) return;
      const target = event.target as HTMLElement;
      if (target.closest("input:not([type=checkbox], [type=radio]), textarea, select")) return;
      // Enter belongs to a control that was reached by Tab, but not to one that was merely clicked.
      if (name === "Enter" && target.closest("a, button, summary") && target === tabbedTo) return;
      event.preventDefault();
      if (!event.repeat || name.startsWith("Arrow")) handler();
    };
    let tabbedTo: EventTarget | null = null;
    const onKeyUp = (event: KeyboardEvent): void => {
      if (event.key === "Tab") tabbedTo = event.target;
    };
    window.addEventListener("keydown", onKeyDown);
    window.addEventListener("keyup", onKeyUp);
    return () => {
      window.removeEventListener("keydown", onKeyDown);
      window.removeEventListener("keyup", onKeyUp);
    };
  }, []);
}
