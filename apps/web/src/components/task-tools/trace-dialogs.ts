/** The dialogs of a trace, fetched together. A problem that only has a figure needs none of them. */
import "../trace/trace.css";

export { PatchDialog } from "./patch-dialog.tsx";
export { SearchDialog } from "./search-dialog.tsx";
export { ToolsDialog } from "./tools-dialog.tsx";
