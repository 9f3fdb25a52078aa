export const AuthoringButtons = () => null;
