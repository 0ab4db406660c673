export const conversationCalls = {} as const;

export type ConversationResults = Record<never, never>;
