export type * from "./contract.ts";
export { labelsOf } from "./labels/read-labels.ts";
export { LIMITS } from "./limits.ts";
export { openFile } from "./open-file.ts";
export { READ_FORMATS } from "./readers/index.ts";
export { newAnnotation, newSample, newSolution } from "./readers/new-records.ts";
export { WRITERS } from "./writers/index.ts";
