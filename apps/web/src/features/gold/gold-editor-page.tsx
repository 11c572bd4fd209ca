export function GoldEditorPage(): null {
  return null;
}
