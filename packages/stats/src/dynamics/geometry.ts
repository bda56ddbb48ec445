import { polygonHull } from "d3-polygon";
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { zeros } from "./zeros.js";

export type Point = [x: number, y: number];

/** The points, `size` numbers each, that have no missing coordinate. */
export function completePoints(lists: readonly Float64Array[], size: number): Float64Array {
  const points = zeros(lists.reduce((total, { length }) => total + length, 0));
  let length = 0;
  for (const list of lists) {
    for (let at = 0; at < list.length; at += size) {
      let total = 0;
      for (let index = 0; index < size; index++) {
        points[length + index] = list[at + index];
        total += list[at + index];
      }
      if (!Number.isNaN(total)) length += size;
    }
  }
  return points.subarray(0, length);
}

/** The nearest distribution, by Michelot's method: shift what is above 0 until it sums to 1. */
export function projectOntoSimplex(point: Float64Array): Float64Array {
  let shift = Number.NEGATIVE_INFINITY;
  for (let held = point.length + 1; ; ) {
    let total = 0;
    let count = 0;
    for (const value of point) {
      if (value <= shift) continue;
      total += value;
      count++;
    }
    if (count >= held) return point.map((value) => Math.max(0, value - shift));
    held = count;
    shift = (total - 1) / count;
  }
}

export interface Plane {
  /** The share of the variance that lies in the plane. NaN if the points do not vary. */
  explained: number;
  /** Two coordinates for each point. */
  project(points: Float64Array): Float64Array;
}

/** The plane of the first two principal components of complete points. */
export function principalPlane(points: Float64Array, size: number): Plane {
  const count = points.length / size;
  const centre = zeros(size);
  for (let at = 0; at < points.length; at++) centre[at % size] += points[at] / count;
  const varying = [...centre.keys()].filter((dimension) => {
    for (let at = dimension; at < points.length; at += size) if (points[at] !== points[dimension]) return true;
    return false;
  });
  const axes = [zeros(size), zeros(size)];
  let explained = Number.NaN;
  if (varying.length > 0) {
    const scatter = new Matrix(varying.length, varying.length);
    for (const [row, first] of varying.entries()) {
      for (let column = 0; column <= row; column++) {
        const second = varying[column];
        let total = 0;
        for (let at = 0; at < points.length; at += size) {
          total += (points[at + first] - centre[first]) * (points[at + second] - centre[second]);
        }
        scatter.set(row, column, total).set(column, row, total);
      }
    }
    // The eigenvalues come in ascending order.
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(scatter, { assumeSymmetric: true });
    explained = realEigenvalues.slice(-2).reduce((total, value) => total + value) / scatter.trace();
    for (const [axis, direction] of axes.slice(0, varying.length).entries()) {
      for (const [row, dimension] of varying.entries()) {
        direction[dimension] = eigenvectorMatrix.get(row, varying.length - 1 - axis);
      }
    }
  }
  return {
    explained,
    project(others) {
      const projected = zeros((2 * others.length) / size);
      for (let at = 0, to = 0; at < others.length; to += 2) {
        for (let dimension = 0; dimension < size; dimension++, at++) {
          projected[to] += axes[0][dimension] * (others[at] - centre[dimension]);
          projected[to + 1] += axes[1][dimension] * (others[at] - centre[dimension]);
        }
      }
      return projected;
    },
  };
}

/** The corners of the convex hull of points in the plane, in order. */
export function cornersOf(points: Float64Array): Point[] {
  const pairs = Array.from({ length: points.length / 2 }, (_, at): Point => [points[2 * at], points[2 * at + 1]]);
  return pairs.length > 3 ? (polygonHull(pairs) ?? pairs) : pairs;
}
