export const AuthoringDialogs = () => null;
