export function ModelDialogs() {
  return null;
}
