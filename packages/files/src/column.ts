/** The code of a row that has no such cell, as when a JSON object lacks the key. Its text is empty. */
export const ABSENT = 0;
/** The code of a cell that is held in `numbers`. */
export const NUMBER = 1;

export const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

/** One column of a large table. Each distinct text is held once, and a row holds its code. */
export class Column {
  readonly texts: string[] = ["", ""];
  codes: Int32Array = new Int32Array(0);
  numbers: Float64Array = new Float64Array(0);
  readonly #codeOfCell = new Map<string, number>();
  readonly #codeOfText = new Map<string, number>();
  /** How each code's cell was first written. */
  readonly #cells: string[] = ["", ""];
  /** The code that last followed each code. Files repeat and cycle, and a guess is far cheaper than a look-up. */
  readonly #successors: number[] = [ABSENT, ABSENT];
  #lastCode = ABSENT;

  constructor(
    public name: string,
    readonly isNumeric = false,
    /** Turns a cell into its text. Cells with one text share a code. */
    private readonly clean: (cell: string) => string = (cell) => cell,
  ) {}

  /** A column computed from others. */
  static of(name: string, rowCount: number, textAt: (row: number) => string): Column {
    const column = new Column(name);
    column.reserve(rowCount);
    for (let row = 0; row < rowCount; row++) column.set(row, textAt(row));
    return column;
  }

  reserve(rowCount: number): void {
    if (rowCount <= this.codes.length) return;
    const { codes, numbers } = this;
    this.codes = new Int32Array(rowCount);
    this.codes.set(codes);
    this.numbers = new Float64Array(this.isNumeric ? rowCount : 0);
    this.numbers.set(numbers);
  }

  set(row: number, cell: string): void {
    if (this.isNumeric && PLAIN_NUMBER.test(cell)) {
      this.codes[row] = NUMBER;
      this.numbers[row] = Number(cell);
      return;
    }
    let code = this.#successors[this.#lastCode];
    if (code === ABSENT || cell !== this.#cells[code]) {
      code = this.#codeOfCell.get(cell) ?? this.#add(cell);
      this.#successors[this.#lastCode] = code;
    }
    this.#lastCode = code;
    this.codes[row] = code;
  }

  text(row: number): string {
    return this.codes[row] === NUMBER ? String(this.numbers[row]) : this.texts[this.codes[row]];
  }

  #add(cell: string): number {
    const text = this.clean(cell);
    let code = this.#codeOfText.get(text);
    if (code === undefined) {
      code = this.texts.push(text) - 1;
      this.#successors.push(ABSENT);
      this.#cells.push(cell);
      this.#codeOfText.set(text, code);
    }
    this.#codeOfCell.set(cell, code);
    return code;
  }
}
