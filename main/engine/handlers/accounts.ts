import type { Handlers, Parts } from './handler';

export function accountHandlers(_parts: Parts): Handlers<'accounts' | 'limits'> {
  return {};
}
