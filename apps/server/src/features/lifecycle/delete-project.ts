export function deleteProject(): void {}
