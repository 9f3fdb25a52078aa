export const FileDialogs = () => null;
