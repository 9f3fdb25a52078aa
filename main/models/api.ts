export const modelRequests = {};

export type ModelReplies = Record<never, never>;
