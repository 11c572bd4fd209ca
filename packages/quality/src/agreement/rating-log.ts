import type { Choices } from "./shared-steps.ts";

/** One person's ratings of a solution, as places in RATINGS. */
export type RatedBy = { labeler: number; ratings: Choices };

const CHUNK_BYTES = 2 ** 20;
const WORD_BYTES = 4;
const UNRATED = -1;

/** Keeps ratings at a byte each, so that a stream which can be read only once can be gone through again. */
export class RatingLog {
  private readonly chunks: { view: DataView; used: number }[] = [];

  /** A solution is laid out as its count of annotations, then each one's labeler, length and ratings. */
  add(solution: readonly RatedBy[]): void {
    const bytes = solution.reduce(
      (total, { ratings }) => total + 2 * WORD_BYTES + ratings.length,
      WORD_BYTES,
    );
    const chunk = this.chunkWithRoom(bytes);
    const writeWord = (word: number): void => {
      chunk.view.setUint32(chunk.used, word);
      chunk.used += WORD_BYTES;
    };
    writeWord(solution.length);
    for (const { labeler, ratings } of solution) {
      writeWord(labeler);
      writeWord(ratings.length);
      for (const rating of ratings) chunk.view.setInt8(chunk.used++, rating ?? UNRATED);
    }
  }

  /** Each solution in turn, with the annotations of the wanted labelers only. */
  *read(wanted: ReadonlySet<number>): Generator<RatedBy[]> {
    for (const { view, used } of this.chunks) {
      let at = 0;
      while (at < used) {
        const solution: RatedBy[] = [];
        const annotations = view.getUint32(at);
        at += WORD_BYTES;
        for (let index = 0; index < annotations; index++) {
          const labeler = view.getUint32(at);
          const length = view.getUint32(at + WORD_BYTES);
          at += 2 * WORD_BYTES;
          if (wanted.has(labeler)) {
            const stored = [...new Int8Array(view.buffer, at, length)];
            solution.push({ labeler, ratings: stored.map((rating) => (rating === UNRATED ? null : rating)) });
          }
          at += length;
        }
        yield solution;
      }
    }
  }

  private chunkWithRoom(bytes: number): { view: DataView; used: number } {
    const last = this.chunks.at(-1);
    if (last && last.used + bytes <= last.view.byteLength) return last;
    const chunk = { view: new DataView(new ArrayBuffer(Math.max(bytes, CHUNK_BYTES))), used: 0 };
    this.chunks.push(chunk);
    return chunk;
  }
}
