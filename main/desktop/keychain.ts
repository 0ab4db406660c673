import { safeStorage } from 'electron';
import type { Cipher } from '../engine/host';

/** Undefined where there is no real keychain. Linux then offers a fixed password, which protects nothing. */
export function systemKeychain(): Cipher | undefined {
  if (!safeStorage.isEncryptionAvailable()) return undefined;
  // Older Electron cannot name its back end, and reports no encryption when it has only that password.
  if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend?.() === 'basic_text') return undefined;
  return { encrypt: (text) => safeStorage.encryptString(text), decrypt: (data) => safeStorage.decryptString(data) };
}
