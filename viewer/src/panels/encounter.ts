// The game's controls, and its settings as they run.
import { box, button, checkbox, type Child, element, hint, section, table } from "../dom";
import { findFact, findNumber, type Mark } from "../drawing";
import { type Game, type GamePlan, playToEnd } from "../game";
import type { Session } from "../session";

const KEYS = [
  ["W A S D", "move"],
  ["Shift", "sprint"],
  ["C", "crouch or stand"],
  ["Left button", "shoot"],
  ["Right button", "turn the camera"],
  ["Space", "pause, and click to inspect"],
  ["Esc", "stop, and replay it"],
];

function showSetting(session: Session, game: Game, setting: Mark): Child {
  const name = setting.label.replaceAll("_", " ");
  const set = (value: number) => session.act(() => game.set(setting, value));
  if (findFact(setting, "most") === undefined)
    return checkbox(name, findNumber(setting, "value") > 0, (checked) => set(Number(checked)));
  const input = element("input", {
    type: "number",
    step: "any",
    min: String(findNumber(setting, "least")),
    max: String(findNumber(setting, "most")),
    value: String(Number(findNumber(setting, "value").toPrecision(6))),
    onchange: () => set(input.valueAsNumber),
  });
  return element("label", { className: "field" }, name, input);
}

function showCheck(session: Session, plan: GamePlan): Child {
  const verdict = element("output", { className: "hint" });
  const check = () =>
    session.guard(() => {
      const hash = playToEnd(session.library, plan);
      verdict.value =
        hash === plan.hash
          ? `The same state: ${hash}`
          : `Different: ${hash} here, and ${plan.hash ?? ""} in the command.`;
      session.stale.world = true;
    });
  return section(
    "determinism",
    hint("Runs the scenario in this page, and compares its last state with the command's."),
    box("row", button("Check the state hash", check)),
    verdict,
  );
}

export function showEncounter(session: Session): Child[] {
  const { game, manifest } = session;
  if (!manifest.game) return [hint("A recording cannot be played. View its scenario, or its map, to take the player.")];
  return [
    section(
      "controls",
      table(
        [],
        KEYS.map(([key, meaning]) => ({ cells: [element("kbd", {}, key), meaning] })),
      ),
    ),
    game
      ? section("settings", ...game.settings().map((setting) => showSetting(session, game, setting)))
      : section("settings", hint("Press Play to take the player and change the settings as the fight runs.")),
    !game && manifest.game.hash !== undefined && showCheck(session, manifest.game),
  ];
}
