// Turns marks into a few objects for the graphics card.
import * as THREE from "three";
import { LineMaterial } from "three/examples/jsm/lines/LineMaterial.js";
import { LineSegments2 } from "three/examples/jsm/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/examples/jsm/lines/LineSegmentsGeometry.js";
import { Form, type Mark, pointOf } from "../drawing";

/** Opaque lines are drawn wide, up to this many numbers in a batch; wide lines cost far more than thin ones. */
const MOST_WIDE = 60_000;

/** Ground is drawn this far above itself, so that the level does not show through it. */
const LIFT = 0.07;

function makeMaterials(depthTest: boolean) {
  const common = { transparent: true, depthTest, depthWrite: false };
  const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4 };
  return {
    fill: new THREE.MeshBasicMaterial({
      ...common,
      ...offset,
      vertexColors: true,
      side: THREE.DoubleSide,
      forceSinglePass: true,
    }),
    thin: new THREE.LineBasicMaterial({ ...common, vertexColors: true }),
    wide: new LineMaterial({ ...common, ...offset, vertexColors: true, linewidth: 2 }),
    dot: new THREE.MeshBasicMaterial(common),
  };
}

const hidden = makeMaterials(true);
const onTop = makeMaterials(false);
const dotShape = new THREE.IcosahedronGeometry(1, 1);

export function joinPoints(marks: Mark[]): Float32Array {
  const points = new Float32Array(marks.reduce((sum, mark) => sum + mark.points.length, 0));
  let length = 0;
  for (const mark of marks) {
    points.set(mark.points, length);
    length += mark.points.length;
  }
  return points;
}

function colourOf(mark: Mark): THREE.Color {
  return new THREE.Color(mark.colour >>> 8);
}

function joinColours(marks: Mark[], pointCount: number, channels: 3 | 4): Float32Array {
  const colours = new Float32Array(channels * pointCount);
  let length = 0;
  for (const mark of marks) {
    const { r, g, b } = colourOf(mark);
    for (let point = 0; point < mark.points.length; point += 3) {
      colours[length++] = r;
      colours[length++] = g;
      colours[length++] = b;
      if (channels === 4) colours[length++] = (mark.colour & 0xff) / 0xff;
    }
  }
  return colours;
}

function makeGeometry(marks: Mark[]): THREE.BufferGeometry {
  const points = joinPoints(marks);
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(points, 3))
    .setAttribute("color", new THREE.BufferAttribute(joinColours(marks, points.length / 3, 4), 4));
}

function makeWideLines(marks: Mark[], material: LineMaterial): LineSegments2 {
  const points = joinPoints(marks);
  return new LineSegments2(
    new LineSegmentsGeometry().setPositions(points).setColors(joinColours(marks, points.length / 3, 3)),
    material,
  );
}

function makeDots(marks: Mark[], material: THREE.Material): THREE.InstancedMesh {
  const dots = new THREE.InstancedMesh(
    dotShape,
    material,
    marks.reduce((sum, mark) => sum + mark.points.length / 3, 0),
  );
  let count = 0;
  for (const mark of marks) {
    const colour = colourOf(mark).multiplyScalar((mark.colour & 0xff) / 0xff);
    for (let index = 0; index < mark.points.length / 3; index++, count++) {
      dots.setMatrixAt(
        count,
        new THREE.Matrix4().makeScale(mark.extent, mark.extent, mark.extent).setPosition(pointOf(mark, index)),
      );
      dots.setColorAt(count, colour);
    }
  }
  return dots;
}

/** With `seenThrough`, nothing hides the marks. */
export function makeBatch(marks: Mark[], seenThrough: boolean): THREE.Group {
  const materials = seenThrough ? onTop : hidden;
  const ofForm = (form: Form) => marks.filter((mark) => mark.form === form && mark.points.length > 0);
  const lines = ofForm(Form.Lines);
  const mayBeWide = lines.reduce((sum, mark) => sum + mark.points.length, 0) < MOST_WIDE;
  const isWide = (mark: Mark) => mayBeWide && (mark.colour & 0xff) === 0xff;
  const parts: [Mark[], (part: Mark[]) => THREE.Object3D][] = [
    [ofForm(Form.Triangles), (part) => new THREE.Mesh(makeGeometry(part), materials.fill)],
    [lines.filter((mark) => !isWide(mark)), (part) => new THREE.LineSegments(makeGeometry(part), materials.thin)],
    [lines.filter(isWide), (part) => makeWideLines(part, materials.wide)],
    [ofForm(Form.Dots), (part) => makeDots(part, materials.dot)],
  ];
  const batch = new THREE.Group();
  for (const [order, [part, make]] of parts.entries()) {
    if (part.length === 0) continue;
    const object = make(part);
    object.renderOrder = 1 + order + (seenThrough ? parts.length : 0);
    batch.add(object);
  }
  batch.position.y = LIFT;
  return batch;
}

export function disposeBatch(batch: THREE.Group): void {
  batch.removeFromParent();
  for (const object of batch.children) {
    if (object instanceof THREE.InstancedMesh) object.dispose();
    else (object as THREE.Mesh).geometry.dispose();
  }
}
