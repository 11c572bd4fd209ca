/** One person's values in this browser. Where the browser refuses to store one, it lasts as long as the tab. */
export class PersonStore {
  readonly #prefix: string;
  readonly #unstored = new Map<string, string>();

  constructor(person: string) {
    this.#prefix = `stepmark:${new URL(document.baseURI).pathname}${encodeURIComponent(person)}/`;
  }

  /** Whether closing the tab would lose nothing. */
  get durable(): boolean {
    return this.#unstored.size === 0;
  }

  get<T>(name: string): T | undefined {
    try {
      return JSON.parse(this.#unstored.get(name) ?? localStorage.getItem(this.#prefix + name) ?? "") as T;
    } catch {
      return undefined;
    }
  }

  set(name: string, value: unknown): void {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#prefix + name, text);
      this.#unstored.delete(name);
    } catch {
      this.#unstored.set(name, text);
    }
  }

  delete(name: string): void {
    this.#unstored.delete(name);
    localStorage.removeItem(this.#prefix + name);
  }

  /** Forgets everything but the values whose names start so. */
  keepOnly(start: string): void {
    for (const name of this.#names()) if (!name.startsWith(start)) this.delete(name);
  }

  /** The values whose names start so. Each has a key of its own, so that two tabs never overwrite a list. */
  list<T>(start: string): T[] {
    return this.#names().flatMap((name) => (name.startsWith(start) ? (this.get<T>(name) ?? []) : []));
  }

  #names(): string[] {
    const stored = Object.keys(localStorage).flatMap((key) => this.#nameOf(key) ?? []);
    return [...new Set([...stored, ...this.#unstored.keys()])];
  }

  /** Tells of each value that another tab sets or deletes. */
  watch(listener: (name: string, value: unknown) => void, signal?: AbortSignal): void {
    const onStorage = ({ key, newValue }: StorageEvent): void => {
      const name = this.#nameOf(key ?? "");
      if (name !== null) listener(name, JSON.parse(newValue ?? "null"));
    };
    window.addEventListener("storage", onStorage, { signal });
  }

  #nameOf(key: string): string | null {
    return key.startsWith(this.#prefix) ? key.slice(this.#prefix.length) : null;
  }
}

/** `crypto.randomUUID` is absent over plain HTTP, which is how many teams run a server. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}
