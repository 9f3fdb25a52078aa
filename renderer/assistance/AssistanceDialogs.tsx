export const AssistanceDialogs = () => null;
