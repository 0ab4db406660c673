import type { ModelRequest } from '../../app/agent/signals';

/** Where each number is in a request's row. `model` and `origin` are indexes into the table's names. */
export const COLUMN = {
  key: 0,
  at: 1,
  model: 2,
  origin: 3,
  input: 4,
  cacheWrite: 5,
  cacheWriteHour: 6,
  cacheRead: 7,
  output: 8,
} as const;
export const ROW_LENGTH = 9;

/** Plain numbers, which go to another thread or to disk and back without being parsed. */
export interface PackedRequests {
  readonly names: readonly string[];
  readonly cells: Float64Array;
}

/** A 53-bit hash. Among a million requests, the chance that any two share one is 1 in 18,000. */
export function keyOf(id: string): number {
  let low = 0x811c9dc5;
  let high = 0x7f4a7c15;
  for (let index = 0; index < id.length; index++) {
    const unit = id.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x85ebca6b);
    low ^= low >>> 13;
    high = Math.imul(high ^ unit, 0xc2b2ae35);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Requests, each once: at the largest figures seen for it, and as its earliest record dates and places it. */
export class RequestTable {
  readonly #names = new Map<string, number>();
  /** Open addressing by key: one more than a row's number, or 0. A `Map` takes five times the time and memory. */
  #slots = new Uint32Array(0);
  #cells = new Float64Array(0);
  #rows = 0;
  readonly #incoming = new Float64Array(ROW_LENGTH);

  get packed(): PackedRequests {
    return { names: [...this.#names.keys()], cells: this.#cells.subarray(0, this.#rows * ROW_LENGTH) };
  }

  add(request: ModelRequest, at: number, origin: string): void {
    const incoming = this.#incoming;
    incoming[COLUMN.key] = keyOf(request.id);
    incoming[COLUMN.at] = at;
    incoming[COLUMN.model] = this.#intern(request.model);
    incoming[COLUMN.origin] = this.#intern(origin);
    incoming[COLUMN.input] = request.input;
    incoming[COLUMN.cacheWrite] = request.cacheWrite;
    incoming[COLUMN.cacheWriteHour] = request.cacheWriteHour ?? 0;
    incoming[COLUMN.cacheRead] = request.cacheRead;
    incoming[COLUMN.output] = request.output;
    this.#reserve(this.#rows + 1);
    this.#absorb();
  }

  /** `visit` learns the row that each request went to, with the origin that it came with. */
  merge({ names, cells }: PackedRequests, visit?: (row: number, origin: string) => void): void {
    const renamed = names.map((name) => this.#intern(name));
    const incoming = this.#incoming;
    this.#reserve(this.#rows + cells.length / ROW_LENGTH);
    for (let start = 0; start < cells.length; start += ROW_LENGTH) {
      for (let column = 0; column < ROW_LENGTH; column++) incoming[column] = cells[start + column] ?? 0;
      const origin = incoming[COLUMN.origin] ?? 0;
      incoming[COLUMN.model] = renamed[incoming[COLUMN.model] ?? 0] ?? 0;
      incoming[COLUMN.origin] = renamed[origin] ?? 0;
      const row = this.#absorb();
      visit?.(row, names[origin] ?? '');
    }
  }

  #intern(name: string): number {
    return this.#names.get(name) ?? this.#names.set(name, this.#names.size).size - 1;
  }

  #absorb(): number {
    const incoming = this.#incoming;
    const cells = this.#cells;
    const slot = this.#slotOf(incoming[COLUMN.key] ?? 0);
    const row = (this.#slots[slot] ?? 0) - 1;
    if (row < 0) {
      cells.set(incoming, this.#rows * ROW_LENGTH);
      this.#slots[slot] = ++this.#rows;
      return this.#rows - 1;
    }
    const start = row * ROW_LENGTH;
    if ((incoming[COLUMN.at] ?? 0) < (cells[start + COLUMN.at] ?? 0))
      cells.set(incoming.subarray(0, COLUMN.input), start);
    for (let column: number = COLUMN.input; column < ROW_LENGTH; column++) {
      cells[start + column] = Math.max(cells[start + column] ?? 0, incoming[column] ?? 0);
    }
    return row;
  }

  /** The slot that holds a key, or the free one where it belongs. */
  #slotOf(key: number): number {
    const mask = this.#slots.length - 1;
    for (let slot = key & mask; ; slot = (slot + 1) & mask) {
      const entry = this.#slots[slot];
      if (!entry || this.#cells[(entry - 1) * ROW_LENGTH] === key) return slot;
    }
  }

  #reserve(rows: number): void {
    if (rows * ROW_LENGTH <= this.#cells.length) return;
    const capacity = 2 ** Math.ceil(Math.log2(rows));
    const cells = new Float64Array(capacity * ROW_LENGTH);
    cells.set(this.#cells.subarray(0, this.#rows * ROW_LENGTH));
    this.#cells = cells;
    this.#slots = new Uint32Array(capacity * 2);
    for (let row = 0; row < this.#rows; row++) this.#slots[this.#slotOf(cells[row * ROW_LENGTH] ?? 0)] = row + 1;
  }
}
