/** The day on which the table was put together. docs/usage.md names its sources. */
export const PRICES_DATE = '2027-01-02';

/** Dollars per million tokens. */
export interface Price {
  readonly input: number;
  readonly cacheWrite: number;
  readonly cacheWriteHour: number;
  readonly cacheRead: number;
  readonly output: number;
}

/** `writes` is what a write to the short and to the one-hour cache costs, as a multiple of input. */
function tariff(...writes: [number, number]): (input: number, cacheRead: number, output: number) => Price {
  return (input, cacheRead, output) => ({
    input,
    cacheWrite: input * writes[0],
    cacheWriteHour: input * writes[1],
    cacheRead,
    output,
  });
}

const anthropic = tariff(1.25, 2);
const openAi = tariff(1.25, 1.25);
const noWriteFee = tariff(1, 1);

/** Standard list prices, for prompts below any long-context surcharge. */
export const PRICE_TABLE: Readonly<Record<string, Price>> = {
  'claude-fable-5-2': anthropic(8, 0.2, 40),
  'claude-fable-5-1': anthropic(10, 0.25, 50),
  'claude-fable-5': anthropic(10, 1, 50),
  'claude-mythos-5-1': anthropic(10, 0.25, 50),
  'claude-mythos-5': anthropic(10, 1, 50),
  'claude-opus-5-6': anthropic(4, 0.2, 20),
  'claude-opus-5-5': anthropic(4, 0.2, 20),
  'claude-opus-5': anthropic(5, 0.5, 25),
  'claude-opus-4-8': anthropic(5, 0.5, 25),
  'claude-opus-4-7': anthropic(5, 0.5, 25),
  'claude-opus-4-6': anthropic(5, 0.5, 25),
  'claude-opus-4-5': anthropic(5, 0.5, 25),
  'claude-opus-4-1': anthropic(15, 1.5, 75),
  'claude-opus-4': anthropic(15, 1.5, 75),
  'claude-sonnet-5-6': anthropic(2, 0.1, 10),
  'claude-sonnet-5-5': anthropic(2, 0.1, 10),
  'claude-sonnet-5': anthropic(2, 0.2, 10),
  'claude-sonnet-4-6': anthropic(3, 0.3, 15),
  'claude-sonnet-4-5': anthropic(3, 0.3, 15),
  'claude-sonnet-4': anthropic(3, 0.3, 15),
  'claude-3-7-sonnet': anthropic(3, 0.3, 15),
  'claude-haiku-5-5': anthropic(0.1, 0.01, 0.5),
  'claude-haiku-4-5': anthropic(1, 0.1, 5),
  'claude-3-5-haiku': anthropic(0.8, 0.08, 4),

  'gpt-6.3-astra': openAi(8, 0.4, 40),
  'gpt-6.2-astra': openAi(8, 0.4, 40),
  'gpt-6.2-sol': openAi(2, 0.1, 10),
  'gpt-6.1-sol': openAi(2, 0.1, 10),
  'gpt-6.1-terra': openAi(1, 0.05, 5),
  'gpt-6-astra': openAi(10, 1, 50),
  'gpt-6-sol': openAi(2, 0.2, 10),
  'gpt-6-luna': openAi(0.1, 0.01, 0.5),
  'gpt-5.6-sol': openAi(4, 0.4, 20),
  'gpt-5.6-terra': openAi(2, 0.2, 12),
  'gpt-5.6-luna': openAi(0.2, 0.02, 1.2),
  'gpt-5.5': noWriteFee(5, 0.5, 30),
  'gpt-5.4': noWriteFee(2.5, 0.25, 15),
  'gpt-5.4-mini': noWriteFee(0.75, 0.075, 4.5),
  'gpt-5.3-codex': noWriteFee(1.75, 0.175, 14),
  'gpt-5.2': noWriteFee(1.75, 0.175, 14),
  'gpt-5.2-codex': noWriteFee(1.75, 0.175, 14),
  'gpt-5.1': noWriteFee(1.25, 0.125, 10),
  'gpt-5.1-codex': noWriteFee(1.25, 0.125, 10),
  'gpt-5.1-codex-max': noWriteFee(1.25, 0.125, 10),
  'gpt-5.1-codex-mini': noWriteFee(0.25, 0.025, 2),
  'gpt-5': noWriteFee(1.25, 0.125, 10),
  'gpt-5-codex': noWriteFee(1.25, 0.125, 10),
  'gpt-5-mini': noWriteFee(0.25, 0.025, 2),

  // Peak rates, so that a cap in dollars errs on the safe side. Other hours cost half.
  'deepseek-flash': noWriteFee(0.3, 0.006, 1.2),
  'deepseek-v4-flash': noWriteFee(0.3, 0.006, 1.2),
  'deepseek-v4-pro': noWriteFee(1.32, 0.044, 3.96),
};
