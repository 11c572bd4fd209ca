export type * from "./contract.ts";
export { labelsOf } from "./labels/read-labels.ts";
export { describeBytes, LIMITS } from "./limits.ts";
export { openFile } from "./open-file.ts";
export { READ_FORMATS } from "./readers/index.ts";
export { newAnnotation, newSample, newSolution } from "./readers/new-records.ts";
export { liftImages, withoutPlaceholders } from "./traces/lift-images.ts";
export { WRITERS } from "./writers/index.ts";
