import { type KeyboardEvent as FieldKeyEvent, useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";

/** Handlers by key name: a digit, a lower-case letter, "?", "/", or a name such as "Enter" or "ArrowUp". */
export type KeyMap = Record<string, (() => void) | undefined>;

/** Whether an input method has the key. Safari marks the Enter that confirms its text only with the code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** For a text field: Escape leaves it, which gives the keys back to the screen's shortcuts. */
export function blurOnEscape(event: FieldKeyEvent<HTMLElement>): void {
  if (event.key === "Escape" && !isComposing(event.nativeEvent)) event.currentTarget.blur();
}

/** The name of the key as `KeyMap` spells it, or null where the press must not act as a shortcut. */
export function keyName(event: KeyboardEvent): string | null {
  if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event)) return null;
  // Digits go by position: AZERTY needs Shift for them, and the number pad may have Num Lock off.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  // Letters go by what is printed on the key. Another script gives letters, vowel signs or whole conjuncts, and
  // its keys go by position.
  const isLatin =
    /^[\p{Script=Latin}\p{ASCII}]+$/u.test(event.key) && !/^(Dead|Unidentified)$/.test(event.key);
  if (event.key === "?" || (!isLatin && event.shiftKey && event.code === "Slash")) return "?";
  // Many layouts have the slash on a shifted digit.
  if (event.key === "/") return "/";
  if (digit) return event.shiftKey && event.key !== digit ? null : digit;
  if (event.shiftKey) return null;
  if (!isLatin) return /^Key([A-Z])$/.exec(event.code)?.[1]?.toLowerCase() ?? null;
  return event.key.length > 1 ? event.key : event.key.toLowerCase();
}

/** The control that Tab last reached, until a shortcut or the pointer is used. */
let tabbedTo: EventTarget | null = null;

/** Whether the focused element has its own use for the key. */
function belongsTo(target: HTMLElement, name: string): boolean {
  if (name === "Escape") return false;
  if (target.closest("input:not([type=checkbox], [type=radio]), textarea, select")) return true;
  if (target !== tabbedTo) return false;
  // Enter belongs to a control that was reached by Tab, but not to one that was merely clicked.
  if (name === "Enter") return target.closest("a, button, summary") !== null;
  if (name === "ArrowLeft" || name === "ArrowRight") return target.scrollWidth > target.clientWidth;
  return name.startsWith("Arrow") && target.scrollHeight > target.clientHeight;
}

/**
 * Shortcuts for a screen. They are off while someone types, and while a dialog is open unless they are the
 * dialog's own. Only arrows auto-repeat.
 */
export function useKeys(keys: KeyMap, { inDialog = false } = {}): void {
  const current = useRef(keys);
  useLayoutEffect(() => {
    current.current = keys;
  });
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const name = keyName(event);
      const handler = name && current.current[name];
      if (!handler || event.defaultPrevented) return;
      if (document.querySelectorAll("dialog:modal").length !== Number(inDialog)) return;
      if (event.target instanceof HTMLElement && belongsTo(event.target, name)) return;
      event.preventDefault();
      forgetTab();
      // Render synchronously, so that the next key press, however soon, sees the new state.
      if (!event.repeat || name.startsWith("Arrow")) flushSync(handler);
    };
    const onKeyUp = (event: KeyboardEvent): void => {
      if (event.key === "Tab") tabbedTo = event.target;
    };
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("keydown", onKeyDown, { signal });
    window.addEventListener("keyup", onKeyUp, { signal });
    window.addEventListener("pointerdown", () => forgetTab(), { signal });
    return () => listening.abort();
  }, [inDialog]);
}

function forgetTab(): void {
  tabbedTo = null;
}
