import type { Handlers, Parts } from './handler';

export function browserHandlers({ browsers }: Parts): Handlers<'browsers'> {
  return {
    'browsers.list': () => browsers.views,
    'browsers.pair': ({ name }) => browsers.pair(name),
    'browsers.revoke': ({ name }) => browsers.revoke(name),
  };
}
