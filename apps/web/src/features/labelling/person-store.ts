/** One user's part of `localStorage`. A value that the browser refuses to store is kept in memory. */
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

  /** Deletes every value whose name does not begin with `start`. */
  keepOnly(start: string): void {
    for (const name of this.#names()) if (!name.startsWith(start)) this.delete(name);
  }

  /** The values whose names begin with `start`. Each has its own key, so tabs never overwrite each other's. */
  list<T>(start: string): T[] {
    return this.#names().flatMap((name) => (name.startsWith(start) ? (this.get<T>(name) ?? []) : []));
  }

  #names(): string[] {
    const stored = Object.keys(localStorage).flatMap((key) => this.#nameOf(key) ?? []);
    return [...new Set([...stored, ...this.#unstored.keys()])];
  }

  /** Calls `listener` for each value that another tab sets or deletes. */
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
