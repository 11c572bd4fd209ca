/** The parts of the labelling screen that are loaded lazily, after the first task. */
export { Changes } from "../guidelines/changes.tsx";
export { GuidelinesDialog } from "../guidelines/guidelines-dialog.tsx";
export { DraftConflict } from "./draft-conflict.tsx";
export { HistoryDialog } from "./history-dialog.tsx";
export { KeysDialog } from "./keys-dialog.tsx";
export { SubmitConflict } from "./submit-conflict.tsx";
