// Text over the scene. A label that would cover an earlier one is left out.
import { Box2, Vector2, type Vector3 } from "three";
import { element, fitCanvas } from "../dom";
import type { Stage } from "./stage";

export interface Label {
  position: Vector3;
  text: string;
  colour: string;
  /** From 0 to 1, for a bar under the text. */
  health?: number;
}

const MOST_LABELS = 80;
const LINE_HEIGHT = 17;

export class LabelView {
  readonly canvas = element("canvas", { id: "labels" });

  draw(stage: Stage, labels: Label[]): void {
    const pen = fitCanvas(this.canvas);
    const screen = new Box2(new Vector2(), new Vector2(this.canvas.clientWidth, this.canvas.clientHeight));
    const taken: Box2[] = [];
    pen.textAlign = "center";
    for (const label of labels) {
      const at = stage.project(label.position);
      if (!at || !screen.containsPoint(at) || taken.length === MOST_LABELS) continue;
      const half = pen.measureText(label.text).width / 2 + 5;
      const box = new Box2(new Vector2(at.x - half, at.y - 6 - LINE_HEIGHT), new Vector2(at.x + half, at.y - 6));
      if (taken.some((other) => other.intersectsBox(box))) continue;
      taken.push(box);
      pen.fillStyle = "#0e1116c0";
      pen.beginPath();
      pen.roundRect(box.min.x, box.min.y, 2 * half, LINE_HEIGHT, 3);
      pen.fill();
      pen.fillStyle = label.colour;
      pen.fillText(label.text, at.x, box.max.y - 5);
      if (label.health !== undefined) pen.fillRect(box.min.x, box.max.y - 1, 2 * half * label.health, 2);
    }
  }
}
