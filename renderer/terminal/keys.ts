/** What agent CLIs read as a new line in their input box. Shift+Enter sends it. */
export const NEWLINE_KEY = '\x1b\r';
