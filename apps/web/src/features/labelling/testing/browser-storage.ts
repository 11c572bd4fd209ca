import { vi } from "vitest";

/** Gives Node the little of a browser that `PersonStore` needs. Set `full` to make writes fail. */
export function stubBrowserStorage() {
  const control = { full: false };
  const methods = {
    getItem(key) {
      return Object.hasOwn(this, key) ? this[key] : null;
    },
    setItem(key, value) {
      if (control.full) throw new DOMException("The quota is exceeded.", "QuotaExceededError");
      this[key] = value;
    },
    removeItem(key) {
      delete this[key];
    },
  };
  vi.stubGlobal("localStorage", Object.create(methods));
  vi.stubGlobal("document", { baseURI: "http://stepmark.test/" });
  return control;
}
