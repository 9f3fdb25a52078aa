export const draftingRequests = {};

export type DraftingReplies = Record<never, never>;
