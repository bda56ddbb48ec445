/** Control characters could move a terminal's cursor, reorder a line, or make an SVG or LaTeX file unreadable. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\p{Bidi_Control}\p{Cs}\ufffe\uffff]/gu, " ");
}
