// All that changes from moment to moment: bodies, their layers, shots, and what the user has picked.
import { Color, Group, type Vector3 } from "three";
import { type Figure, findFact, findWord, Form, type Layer, makeRing, type Mark, pointOf } from "../drawing";
import { countUntil, hasLength } from "../replay";
import type { Session } from "../session";
import { disposeBatch, makeBatch } from "./batch";
import { FigureView, heightOf } from "./figures";
import { type Label, LabelView } from "./labels";

const TRACER_SECONDS = 0.2;
const TRACER_COLOUR = 0xffe9a0ff;
const HIGHLIGHT = 0xffd84aff;

function labelsOf(marks: Mark[]): Label[] {
  return marks
    .filter((mark) => mark.label && mark.points.length > 0)
    .map((mark) => ({
      position: pointOf(mark, 0),
      text: mark.label,
      colour: new Color(mark.colour >>> 8).lerp(new Color("white"), 0.25).getStyle(),
    }));
}

function marksOf(layers: Layer[]): Mark[] {
  return layers.flatMap((layer) => layer.marks);
}

export class WorldView {
  readonly labels = new LabelView();
  private readonly figures = new FigureView();
  private batch = new Group();
  private texts: Label[] = [];

  constructor(private readonly session: Session) {
    session.stage.scene.add(session.map.root, this.figures.root);
  }

  update(): void {
    const { session } = this;
    const marks = [
      ...marksOf(session.shownLayers),
      ...session.test.marks,
      ...session.requests,
      ...this.tracers(),
      ...this.highlights(),
    ];
    disposeBatch(this.batch);
    session.stage.scene.add((this.batch = makeBatch(marks, true)));
    this.figures.update(session.world.figures, (figure) => session.colourOf(figure));
    const named = [session.figure ?? [], session.choices.shows("names") ? session.world.figures : []].flat();
    const markup = session.map.layers.filter(({ name }) => name !== "polygons");
    this.texts = [...named.map((figure) => this.labelOf(figure)), ...labelsOf(marks), ...labelsOf(marksOf(markup))];
  }

  render(): void {
    this.session.stage.render();
    this.labels.draw(this.session.stage, this.texts);
  }

  private labelOf(figure: Figure): Label {
    const status = this.session.statusOf(figure);
    const [role, health] = [findWord(status, "role"), findFact(status, "health")];
    const position: Vector3 = figure.position.clone().setY(figure.position.y + heightOf(figure));
    const text = role ? `${figure.name} · ${role}` : figure.name;
    return {
      position,
      text,
      colour: this.session.colourOf(figure),
      health: typeof health === "number" ? health : undefined,
    };
  }

  private tracers(): Mark[] {
    const { incidents, time } = this.session;
    return incidents
      .slice(countUntil(incidents, time - TRACER_SECONDS), countUntil(incidents, time))
      .filter(hasLength)
      .map(({ line }) => ({ ...line, label: "", colour: TRACER_COLOUR }));
  }

  private highlights(): Mark[] {
    const { figure, picked } = this.session;
    const marks = figure ? [makeRing(figure.position, 1.8 * figure.radius, HIGHLIGHT)] : [];
    if (picked) {
      const { mark } = picked;
      marks.push({
        ...mark,
        label: "",
        extent: 1.6 * mark.extent,
        colour: mark.form === Form.Triangles ? HIGHLIGHT - 0x90 : HIGHLIGHT,
      });
    }
    return marks;
  }
}
