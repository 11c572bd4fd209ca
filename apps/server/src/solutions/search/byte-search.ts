/** Node looks for a longer needle by Boyer-Moore, which on text is several times slower than its `memchr`. */
const LONGEST_PIECE = 7;
/** A shorter piece would be in most texts. */
const SHORTEST_PIECE = 3;
const PIECES = 3;
/** For how many texts the pieces are left out, after one that held them all and not the needle. */
const REST = 16;

/** The pieces of a needle that begin with the bytes that are rarest in a sample. */
function rarestPieces(needle: Buffer, sample: Buffer): Buffer[] {
  const counts = new Uint32Array(256);
  for (const byte of sample) counts[byte] = (counts[byte] as number) + 1;
  return [...needle.subarray(0, 1 - SHORTEST_PIECE)]
    .map((byte, at) => ({ at, count: counts[byte] as number }))
    .sort((a, b) => a.count - b.count)
    .slice(0, PIECES)
    .map(({ at }) => needle.subarray(at, at + LONGEST_PIECE));
}

/**
 * Gives a function that tells whether a text holds a needle, for many texts like the first. `includes` stops at every
 * byte that could begin a match, so most texts are ruled out sooner by a piece that begins with a rare one.
 */
export function byteSearch(needle: Buffer): (text: Buffer) => boolean {
  let pieces: Buffer[] | undefined;
  let resting = 0;
  return (text) => {
    if (resting-- > 0) return text.includes(needle);
    pieces ??= rarestPieces(needle, text);
    if (!pieces.every((piece) => text.includes(piece))) return false;
    const holds = text.includes(needle);
    if (!holds) resting = REST;
    return holds;
  };
}
