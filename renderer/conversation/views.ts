export { ConversationTab } from './conversation-tab';
export { Transcript } from './transcript';
