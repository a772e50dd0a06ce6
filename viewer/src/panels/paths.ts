import { box, button, checkbox, type Child, choice, hint, section, table } from "../dom";
import { findFact } from "../drawing";
import type { Session } from "../session";
import { showValue } from "./facts";

const OBSTACLE_SIDES = [1, 2, 4, 8];

function showResult(session: Session): Child {
  const { result, earlier } = session.test;
  if (!result) return hint("Choose the Path tool, then click a start and a goal.");
  const rows = result.facts.map(([name, value]) => ({
    cells: [name, showValue(session, value), showValue(session, findFact(earlier, name))],
  }));
  return table(["", "now", earlier ? "before the edit" : ""], rows);
}

export function showPaths(session: Session): Child[] {
  const { test } = session;
  const setting = (key: "exact" | "flies") => (checked: boolean) =>
    session.act(() => {
      test[key] = checked;
      test.run();
    });
  return [
    section(
      "path test",
      showResult(session),
      box(
        "row",
        checkbox("exact", test.exact, setting("exact")),
        session.choices.choices.has("air") && checkbox("fly", test.flies, setting("flies")),
        button("Clear", () => session.act(() => test.clear())),
      ),
    ),
    section(
      "edits",
      hint(
        "An obstacle takes one click. A ladder takes two, at its foot and its top. The path is found again after each.",
      ),
      box(
        "row",
        choice(
          "Obstacle size",
          OBSTACLE_SIDES.map((side) => `${side} m obstacle`),
          OBSTACLE_SIDES.indexOf(test.obstacleSide),
          (index) => (test.obstacleSide = OBSTACLE_SIDES[index] ?? 1),
        ),
        button("Undo edits", () => session.act(() => test.undoEdits()), {
          disabled: test.edits === 0 || session.game !== null,
        }),
      ),
      test.edits > 0 &&
        !session.game &&
        hint("Edits are made on a copy of the map as it was then. The replay does not react to them; a game does."),
    ),
  ];
}
