export const TableDialogs = () => null;
