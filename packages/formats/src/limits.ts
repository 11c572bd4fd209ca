const MIB = 1024 ** 2;
const GIB = 1024 ** 3;

export const LIMITS = {
  /** One line, array element or row. */
  recordCharacters: 32 * MIB,
  stepsPerSolution: 10_000,
  samplesPerLine: 10_000,
  /** Lists and objects inside each other, in one record. */
  nesting: 100,
  imageBytes: 10 * MIB,
  imagePixels: 100e6,
  /** They are in memory together. */
  recordImageBytes: 128 * MIB,
  /** In a folder or an archive, pictures included. */
  filesPerImport: 100_000,
  uploadBytes: 8 * GIB,
  /** What a compressed file may grow to. */
  unpackedBytes: 16 * GIB,
  /** What cannot be streamed: a Parquet row group, a workbook's shared strings, or either file gzipped. */
  inMemoryBytes: 512 * MIB,
} as const;

export function describeBytes(bytes: number): string {
  return bytes >= GIB ? `${bytes / GIB} GiB` : `${bytes / MIB} MiB`;
}
