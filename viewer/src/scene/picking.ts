// What lies under the pointer.
import { Line3, type Ray, type Vector2, Vector3 } from "three";
import { type Figure, Form, type Layer, type Mark, pointOf } from "../drawing";
import { heightOf } from "./figures";
import type { Stage } from "./stage";

/** Pixels by which a click may miss. */
const SLACK = 7;

export interface PickedMark {
  layer: Layer;
  mark: Mark;
}

/** The nearest of the triangles that is not clipped away. */
export function castRay(stage: Stage, ray: Ray, points: Float32Array, frontsOnly: boolean): Vector3 | null {
  const [a, b, c, hit] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  let nearest: Vector3 | null = null;
  for (let first = 0; first < points.length; first += 9) {
    if (
      !ray.intersectTriangle(
        a.fromArray(points, first),
        b.fromArray(points, first + 3),
        c.fromArray(points, first + 6),
        frontsOnly,
        hit,
      )
    )
      continue;
    if (stage.clip.containsPoint(hit) && (!nearest || hit.distanceTo(ray.origin) < nearest.distanceTo(ray.origin)))
      nearest = hit.clone();
  }
  return nearest;
}

export function pickSurface(stage: Stage, ray: Ray, layers: Layer[]): (PickedMark & { point: Vector3 }) | null {
  let nearest: (PickedMark & { point: Vector3 }) | null = null;
  for (const layer of layers) {
    for (const mark of layer.marks) {
      const point = mark.form === Form.Triangles ? castRay(stage, ray, mark.points, false) : null;
      if (point && (!nearest || point.distanceTo(ray.origin) < nearest.point.distanceTo(ray.origin)))
        nearest = { layer, mark, point };
    }
  }
  return nearest;
}

function pixelsFromLine(stage: Stage, pixel: Vector2, from: Vector3, to: Vector3): number {
  const [start, end] = [stage.project(from), stage.project(to)];
  if (!start || !end) return Infinity;
  if (start.equals(end)) return start.distanceTo(pixel);
  const point = new Vector3(pixel.x, pixel.y);
  return new Line3(new Vector3(start.x, start.y), new Vector3(end.x, end.y))
    .closestPointToPoint(point, true, new Vector3())
    .distanceTo(point);
}

function pixelsFromMark(stage: Stage, pixel: Vector2, mark: Mark): number {
  const stride = mark.form === Form.Lines ? 2 : 1;
  let least = Infinity;
  for (let index = 0; 3 * index < mark.points.length; index += stride)
    least = Math.min(least, pixelsFromLine(stage, pixel, pointOf(mark, index), pointOf(mark, index + stride - 1)));
  // A dot wins over the line that ends at it.
  return mark.form === Form.Dots ? least - SLACK / 2 : least;
}

function findNearest<Item>(items: Item[], distanceOf: (item: Item) => number): Item | null {
  let [nearest, least]: [Item | null, number] = [null, SLACK];
  for (const item of items) {
    const distance = distanceOf(item);
    if (distance < least) [nearest, least] = [item, distance];
  }
  return nearest;
}

/** Among the dots and lines that have something to tell. */
export function pickMark(stage: Stage, pixel: Vector2, layers: Layer[]): PickedMark | null {
  const telling = layers.flatMap((layer) =>
    layer.marks
      .filter((mark) => mark.form !== Form.Triangles && (mark.label || mark.facts.length > 0))
      .map((mark) => ({ layer, mark })),
  );
  return findNearest(telling, ({ mark }) => pixelsFromMark(stage, pixel, mark));
}

export function pickFigure(stage: Stage, pixel: Vector2, figures: Figure[]): Figure | null {
  const sideways = new Vector3().setFromMatrixColumn(stage.camera.matrixWorld, 0);
  return findNearest(figures, (figure) => {
    const { position, radius } = figure;
    const side = stage.project(position.clone().addScaledVector(sideways, radius));
    const width = side ? (stage.project(position)?.distanceTo(side) ?? 0) : 0;
    return pixelsFromLine(stage, pixel, position, position.clone().setY(position.y + heightOf(figure))) - width;
  });
}
