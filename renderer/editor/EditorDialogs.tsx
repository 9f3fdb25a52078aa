export function EditorDialogs() {
  return null;
}
