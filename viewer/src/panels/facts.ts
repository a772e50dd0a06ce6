// Facts as tables.
import { type Child, element, formatNumber, type Row, swatch, table } from "../dom";
import { cssColour, type Fact, findFact, type Mark, pointOf } from "../drawing";
import type { Session } from "../session";

/** A word that stands for an actor becomes a way to select it. */
export function showValue(session: Session, value: Fact[1] | undefined): Child {
  if (typeof value === "number") return formatNumber(value);
  if (!value || !/^@\d+$/.test(value)) return value;
  const actor = value.slice(1);
  return element("a", { onpointerdown: () => session.act(() => session.select(actor)) }, session.nameOf(actor));
}

export function factTable(session: Session, facts: Fact[]): HTMLElement {
  return table(
    [],
    facts.map(([name, value]) => ({ cells: [name, showValue(session, value)] })),
  );
}

/** A row for each mark, and a column for each fact that any has. A click on a row shows its mark. */
export function markTable(session: Session, title: string, marks: Mark[]): HTMLElement {
  const columns = [...new Set(marks.flatMap((mark) => mark.facts.map(([name]) => name)))];
  const isPicked = ({ points }: Mark) => session.picked?.mark.points.every((part, index) => part === points[index]);
  const rows = marks.map(
    (mark): Row => ({
      cells: [swatch(cssColour(mark.colour)), ...columns.map((name) => showValue(session, findFact(mark, name)))],
      chosen: isPicked(mark),
      action: () =>
        session.act(() => {
          session.picked = { title, facts: mark.facts, mark };
          session.stage.reveal(pointOf(mark, 0));
        }),
    }),
  );
  return table(["", ...columns], rows);
}
