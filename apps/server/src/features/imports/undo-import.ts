export function undoImport(): void {}
