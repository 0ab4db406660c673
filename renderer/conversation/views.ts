export { ChatTab } from '../chat/chat-tab';
export { ConversationTab } from './conversation-tab';
export { Transcript } from './transcript';
