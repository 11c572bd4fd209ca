export type * from "./contract.ts";
export { LIMITS } from "./limits.ts";
export { openFile } from "./open-file.ts";
export { READ_FORMATS } from "./readers/index.ts";
export { WRITERS } from "./writers/index.ts";
