export function selectSolutions(): void {}
