/** The chunk of the labelling screen that the first task does not wait for. */
export { Changes } from "../guidelines/changes.tsx";
export { GuidelinesDialog } from "../guidelines/guidelines-dialog.tsx";
export { HistoryDialog } from "./history-dialog.tsx";
export { KeysDialog } from "./keys-dialog.tsx";
