import type { Figure, Row } from "@delibera/core";
import { DOMParser } from "linkedom";
import { drawStandalone, type FigureSource } from "./draw.js";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** A figure as the text of an SVG file, with no browser. */
export function renderSvg(figure: Figure, source: FigureSource, choice: Row = {}): string {
  // An XML document, because an HTML one leaves `<` and `&` in attributes as they are.
  const document = new DOMParser().parseFromString(`<svg xmlns="${SVG_NAMESPACE}"/>`, "image/svg+xml");
  const svg = drawStandalone(figure, source, choice, document as unknown as Document);
  svg.setAttribute("xmlns", SVG_NAMESPACE);
  return `${svg.toString()}\n`;
}
