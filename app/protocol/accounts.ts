/** One login of one CLI. The account that the CLI uses outside Bellows has the CLI's kind as its id. */
export interface AccountView {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
}

export const accountCalls = {} as const;

export type AccountResults = Record<never, never>;
