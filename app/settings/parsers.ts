import { formatDuration, formatSize, parseDuration, parseSize } from '../quantities';
import { Refusal } from '../refusal';

/** Throws a Refusal that says what is allowed. */
export type Parser<Value> = (text: string) => Value;

const ON = ['on', 'true', 'yes'];
const OFF = ['off', 'false', 'no', 'never', 'none'];
export const word = (text: string): string => text.trim().toLowerCase();

export const toggle = {
  choices: ['on', 'off'],
  parse(text: string): boolean {
    if (![...ON, ...OFF].includes(word(text))) throw new Refusal(`"${text}" is neither on nor off.`);
    return ON.includes(word(text));
  },
};

export function oneOf<const Choice extends string>(...choices: Choice[]): { choices: Choice[]; parse: Parser<Choice> } {
  return {
    choices,
    parse(text) {
      const choice = choices.find((candidate) => candidate === word(text));
      if (choice === undefined) throw new Refusal(`"${text}" is not one of ${choices.join(', ')}.`);
      return choice;
    },
  };
}

export function within(
  parse: Parser<number>,
  format: (value: number) => string,
  min: number,
  max: number,
): Parser<number> {
  return (text) => {
    const value = parse(text);
    if (value >= min && value <= max) return value;
    throw new Refusal(`"${text}" is out of range. Choose from ${format(min)} to ${format(max)}.`);
  };
}

export const size = (min: number, max: number): Parser<number> => within(parseSize, formatSize, min, max);
export const duration = (min: number, max: number): Parser<number> => within(parseDuration, formatDuration, min, max);
export const orOff =
  (parse: Parser<number>): Parser<number | null> =>
  (text) =>
    OFF.includes(word(text)) ? null : parse(text);

export const count = (max: number): Parser<number> =>
  within((text) => (/^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN), String, 0, max);
