import { expect, test } from "vitest";
import { keyName } from "./keys.ts";

test.each([
  ["the top row", { key: "1", code: "Digit1" }, "1"],
  ["the number pad with Num Lock off", { key: "ArrowDown", code: "Numpad2" }, "2"],
  ["the number pad's Enter", { key: "Enter", code: "NumpadEnter" }, "Enter"],
  ["AZERTY without Shift", { key: '"', code: "Digit3" }, "3"],
  ["AZERTY with Shift", { key: "3", code: "Digit3", shiftKey: true }, "3"],
  ["AZERTY's Z", { key: "z", code: "KeyW" }, "z"],
  ["AZERTY's question mark", { key: "?", code: "KeyM", shiftKey: true }, "?"],
  ["Caps Lock", { key: "Z", code: "KeyZ" }, "z"],
  ["a Cyrillic layout", { key: "я", code: "KeyZ" }, "z"],
  ["a Hindi layout, where it gives a vowel sign", { key: "ि", code: "KeyF" }, "f"],
  ["a Hindi layout, where it gives a conjunct", { key: "क्ष", code: "KeyC" }, "c"],
  ["a Hindi layout, where it gives nothing", { key: "Unidentified", code: "KeyZ" }, "z"],
  ["a Hindi layout, which has no question mark", { key: "य़", code: "Slash", shiftKey: true }, "?"],
  ["a Russian layout's bracket", { key: "х", code: "BracketLeft" }, null],
  ["Safari, confirming an input method's text", { key: "Enter", code: "Enter", keyCode: 229 }, null],
  ["Shift on QWERTY", { key: "!", code: "Digit1", shiftKey: true }, null],
  ["Control", { key: "1", code: "Digit1", ctrlKey: true }, null],
  ["Alt", { key: "ArrowLeft", code: "ArrowLeft", altKey: true }, null],
  ["Command", { key: "c", code: "KeyC", metaKey: true }, null],
  ["an input method", { key: "1", code: "Digit1", isComposing: true }, null],
])("a key on %s is named as the shortcuts expect", (_, event, name) => {
  expect(keyName(event)).toBe(name);
});
