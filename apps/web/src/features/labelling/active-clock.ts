/** What shows that someone is at work. */
export const INPUT_EVENTS = ["keydown", "pointerdown", "pointermove", "wheel"];

/** Time spent on one task. It runs while the task is on screen, and for `idleMs` after the last input. */
export class ActiveClock {
  #ms: number;
  /** The moment up to which time has been counted, or null while the task is hidden. */
  #countedTo: number | null = null;
  #lastInput = 0;
  readonly #idleMs: () => number;

  constructor(ms: number, idleMs: () => number) {
    this.#ms = ms;
    this.#idleMs = idleMs;
  }

  read(now: number): number {
    if (this.#countedTo !== null) {
      this.#ms += Math.max(0, Math.min(now, this.#lastInput + this.#idleMs()) - this.#countedTo);
      this.#countedTo = now;
    }
    return Math.round(this.#ms);
  }

  /** Becoming visible counts as input. */
  show(now: number): void {
    if (this.#countedTo !== null) return;
    this.#countedTo = now;
    this.#lastInput = now;
  }

  hide(now: number): void {
    this.read(now);
    this.#countedTo = null;
  }

  input(now: number): void {
    this.read(now);
    this.#lastInput = now;
  }
}
