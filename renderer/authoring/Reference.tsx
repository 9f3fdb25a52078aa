export const Reference = () => null;
