// The value of a formula in LaTeX or plain text. No algebra is done: equal formulas agree to 80 digits at two points.
import { Random } from "@delibera/stats";
import { Decimal } from "decimal.js";

const Real = Decimal.clone({ precision: 120 });
const DIGITS_COMPARED = 80;
/** Past this many digits on either side of the point, a difference could be lost in a sum. */
const MOST_DIGITS = 36;
const LARGEST_FACTORIAL = 32;

const TOKEN = /\\[a-zA-Z]+|\d+\.?\d*(?:[eE]\d+)?|\.\d+|[a-zA-Z]+|\S/g;
const VARIABLE = /^(?:[a-zA-Z]|\\(?:alpha|beta|gamma|theta|lambda|phi|omega|infty))$/;
const CLOSING: Record<string, string> = { "(": ")", "{": "}", "[": "]" };

class Unreadable extends Error {}

function bounded(value: Decimal): Decimal {
  if (!value.isZero() && Math.abs(value.e) > MOST_DIGITS) throw new Unreadable();
  return value;
}

/** An odd root of a negative number is real. */
function root(value: Decimal, degree: Decimal): Decimal {
  if (degree.eq(2)) return value.sqrt();
  const sign = value.isNegative() && degree.mod(2).eq(1) ? -1 : 1;
  return value.times(sign).pow(new Real(1).div(degree)).times(sign);
}

/** Reads a formula by recursive descent. Each variable has a fixed value of the given sign, and `i` is one of them. */
class Evaluation {
  hasVariable = false;
  readonly #tokens: string[];

  constructor(
    formula: string,
    private readonly sign: number,
  ) {
    // Two letters may be a product. More are a word, whose anagrams must not equal it.
    this.#tokens = (formula.match(TOKEN) ?? []).flatMap((token) => (/^[a-zA-Z]{2}$/.test(token) ? [...token] : token));
  }

  /** `closing` is undefined for the whole formula. */
  sum(closing?: string): Decimal {
    let total = this.#product();
    while (/^[-+]$/.test(this.#tokens[0])) total = total.plus(this.#product());
    if (this.#tokens.shift() !== closing) throw new Unreadable();
    return bounded(total);
  }

  #takes(token: string): boolean {
    return this.#tokens[0] === token && this.#tokens.shift() !== undefined;
  }

  #product(): Decimal {
    let value = this.#signed();
    for (let divides = false; ; value = bounded(value)) {
      const [next] = this.#tokens;
      if (next === undefined || /^[-+)}\]]$/.test(next)) return value;
      // 1/2x may mean either of two things, and H2O is no product.
      if (!/^[*/]$/.test(next) && (divides || /^[\d.]/.test(next))) throw new Unreadable();
      divides = this.#takes("/");
      this.#takes("*");
      value = divides ? value.div(this.#signed()) : value.times(this.#signed());
    }
  }

  #signed(): Decimal {
    if (this.#takes("-")) return this.#signed().neg();
    this.#takes("+");
    let value = this.#atom();
    if (this.#takes("!")) {
      if (!value.isInteger() || value.isNegative() || value.gt(LARGEST_FACTORIAL)) throw new Unreadable();
      const factors = Array.from({ length: value.toNumber() }, (_, at) => at + 1);
      value = factors.reduce((product, factor) => product.times(factor), new Real(1));
    }
    if (!this.#takes("^")) return value;
    const exponent = this.#signed();
    if (exponent.abs().gt(1000)) throw new Unreadable();
    return bounded(value.pow(exponent));
  }

  /** Without braces, an argument of \frac is one digit. */
  #argument(): Decimal {
    const [next] = this.#tokens;
    if (/^\d\d+$/.test(next)) this.#tokens.splice(0, 1, next[0], next.slice(1));
    return this.#atom();
  }

  #atom(): Decimal {
    const token = this.#tokens.shift() ?? "";
    if (/^\.?\d/.test(token)) {
      if (token.length > MOST_DIGITS || /e\d{3}/i.test(token)) throw new Unreadable();
      return bounded(new Real(token));
    }
    if (token === "(" || token === "{") return this.sum(CLOSING[token]);
    if (token === "\\frac") return bounded(this.#argument().div(this.#argument()));
    if (token === "\\sqrt") {
      const degree = this.#takes("[") ? this.sum("]") : new Real(2);
      if (!degree.isInteger()) throw new Unreadable();
      return root(this.#atom(), degree);
    }
    if (token === "\\pi") return Real.acos(-1);
    if (!VARIABLE.test(token)) throw new Unreadable();
    this.hasVariable = true;
    const random = new Random("variable", token, this.sign);
    // Far enough from 0 that the root of (x - 5)^2 is neither x - 5 nor 5 - x at both points.
    return new Real(this.sign * 10 * (1 + random.uniform()));
  }
}

/** The same text for formulas of equal value, or undefined for one that cannot be worked out. */
export function valueKey(formula: string): string | undefined {
  try {
    const first = new Evaluation(formula, 1);
    const positive = first.sum();
    const negative = first.hasVariable ? new Evaluation(formula, -1).sum() : positive;
    if (!positive.isFinite()) return undefined;
    return [positive, negative].map((value) => value.toSignificantDigits(DIGITS_COMPARED).toString()).join(" ");
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}
