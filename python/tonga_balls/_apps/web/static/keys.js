// The keyboard's shortcuts, on any layout.

/** Each key's character, its place on a US keyboard, and the button that it presses. */
const SHORTCUTS = [
  { key: "u", code: "KeyU", id: "undo" },
  { key: "y", code: "KeyY", id: "redo" },
  { key: "h", code: "KeyH", id: "hint" },
  { key: "p", code: "KeyP", id: "pass" },
  { key: "n", code: "KeyN", id: "new-game" },
  { key: "r", code: "KeyR", id: "show-rules" },
  { key: ",", code: "Comma", id: "back" },
  { key: ".", code: "Period", id: "forward" },
];

const LATIN = /[\p{ASCII}\p{Script=Latin}]/u;

/**
 * A key that types a Latin letter or punctuation goes by what it types, so the help is true on
 * AZERTY and Dvorak. A key of another script goes by its place.
 * @param {KeyboardEvent} event
 */
export function pressShortcut({ key, code, target, ctrlKey, metaKey, altKey }) {
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  if (ctrlKey || metaKey || altKey || isTyping || document.querySelector("dialog[open]")) return;
  const shortcut = SHORTCUTS.find((known) =>
    LATIN.test(key) ? known.key === key.toLowerCase() : known.code === code,
  );
  const button = shortcut && document.getElementById(shortcut.id);
  if (button && !button.hidden) button.click();
}
