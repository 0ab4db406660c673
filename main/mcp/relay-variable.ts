/** Holds the address and headers of an HTTP server, as JSON, when our program is to relay to it. */
export const RELAY_VARIABLE = 'BELLOWS_RELAY_TO';
