/** The parts of the labelling screen that the first task does not wait for. */
export { GuidelinesDialog } from "../guidelines/guidelines-dialog.tsx";
export { DraftConflict } from "./draft-conflict.tsx";
export { HistoryDialog } from "./history-dialog.tsx";
export { KeysDialog } from "./keys-dialog.tsx";
export { SubmitConflict } from "./submit-conflict.tsx";
