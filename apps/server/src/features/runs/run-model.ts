export function runModel(): void {}
