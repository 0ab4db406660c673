import type { Terminal } from '@xterm/headless';
import { type Attributes, internalsOf } from './xterm-internals';

const COLOUR_MODE = 0x3000000;
const COLOUR = 0x3ffffff;
const SIXTEEN_COLOURS = 0x1000000;
const TRUE_COLOUR = 0x3000000;
/** In `fg`. `isUnderline` is also true of any link. */
const UNDERLINED = 0x10000000;
const UNDERLINE_STYLE_SHIFT = 26;

/** Gives the escape sequences that take a terminal from the attributes last set to the next. It starts plain. */
export class Pen {
  readonly #terminal: Terminal;
  #fg = 0;
  #bg = 0;
  #underline = 0;
  #link = 0;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  to(next: Attributes): string {
    const extended = next.hasExtendedAttrs() ? next.extended : undefined;
    const underline = extended?._ext ?? 0;
    const link = this.#toLink(extended?.urlId ?? 0);
    if (next.fg === this.#fg && next.bg === this.#bg && underline === this.#underline) return link;
    this.#fg = next.fg;
    this.#bg = next.bg;
    this.#underline = underline;
    return `${link}\x1b[0${flagsOf(next, underline)}${colourOf(30, next.fg)}${colourOf(40, next.bg)}m`;
  }

  /** To the cell's background alone, which is all that a blank shows. */
  behind({ bg }: Attributes): string {
    const colour = bg & COLOUR;
    if (colour === 0) return this.plain();
    if (this.#fg === 0 && this.#bg === colour) return this.#toLink(0);
    const reset = this.plain();
    this.#bg = colour;
    return `${reset}\x1b[0${colourOf(40, colour)}m`;
  }

  plain(): string {
    const reset = this.#fg || this.#bg ? '\x1b[m' : '';
    this.#fg = 0;
    this.#bg = 0;
    this.#underline = 0;
    return this.#toLink(0) + reset;
  }

  #toLink(id: number): string {
    if (id === this.#link) return '';
    this.#link = id;
    const link = internalsOf(this.#terminal)._oscLinkService.getLinkData(id);
    return `\x1b]8;${link ? `id=${link.id}` : ''};${link?.uri ?? ''}\x1b\\`;
  }
}

function flagsOf(cell: Attributes, underline: number): string {
  let codes = '';
  if (cell.isBold()) codes += ';1';
  if (cell.isDim()) codes += ';2';
  if (cell.isItalic()) codes += ';3';
  if (cell.isBlink()) codes += ';5';
  if (cell.isInverse()) codes += ';7';
  if (cell.isInvisible()) codes += ';8';
  if (cell.isStrikethrough()) codes += ';9';
  if (cell.isOverline()) codes += ';53';
  if (!(cell.fg & UNDERLINED)) return codes;
  const style = (underline >> UNDERLINE_STYLE_SHIFT) & 7;
  // A colour that was reset has every bit set.
  return codes + (style > 1 ? `;4:${style}` : ';4') + ((underline & COLOUR) === COLOUR ? '' : colourOf(50, underline));
}

/** `base` is 30 for text, 40 for its background and 50 for its underline. */
function colourOf(base: number, packed: number): string {
  const mode = packed & COLOUR_MODE;
  const low = packed & 0xff;
  if (mode === 0) return '';
  if (mode === SIXTEEN_COLOURS) return `;${base + (low & 7) + (low & 8 ? 60 : 0)}`;
  if (mode === TRUE_COLOUR) return `;${base + 8};2;${(packed >> 16) & 0xff};${(packed >> 8) & 0xff};${low}`;
  return `;${base + 8};5;${low}`;
}
