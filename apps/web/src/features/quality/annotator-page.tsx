export function AnnotatorPage(): null {
  return null;
}
