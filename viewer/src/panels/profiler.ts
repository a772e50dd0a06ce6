import { type Child, formatNumber, hint, section, swatch, table } from "../dom";
import { findFact, findNumber } from "../drawing";
import { REQUEST_COLOURS } from "../replay";
import type { Session } from "../session";
import { factTable, markTable, showValue } from "./facts";

const LISTED_REQUESTS = 200;
const TOTALS = ["mean", "most", "mean ms", "worst ms"];

export function showProfiler(session: Session): Child[] {
  const { replay, requests, picked } = session;
  const frame = replay.frames[replay.frameNumber];
  if (session.game || !frame)
    return [hint(session.game ? "Stop the game to see its profile." : "There is no recording to profile.")];
  const totals = replay.totals.map((total, index) => ({
    cells: [
      swatch(Object.values(REQUEST_COLOURS)[index - 1] ?? "#8a93a3"),
      total.label,
      ...TOTALS.map((name) => showValue(session, findFact(total, name))),
    ],
    action: () => session.act(() => session.showSpike(findNumber(total, "worst at"))),
  }));
  const brief = requests.slice(0, LISTED_REQUESTS).map((mark) => ({
    ...mark,
    facts: mark.facts.toSorted(([one], [other]) => Number(other === "ms") - Number(one === "ms")),
  }));
  return [
    section(
      "requests and time in a frame",
      table(["", "", ...TOTALS], totals),
      hint("Click a row for its worst frame, or a spike on the timeline."),
    ),
    picked && section(picked.title, factTable(session, picked.facts)),
    section(
      `frame at ${frame.time.toFixed(2)} s: ${formatNumber(frame.step)} ms`,
      requests.length > 0 ? markTable(session, "request", brief) : hint("It made no requests."),
      requests.length > LISTED_REQUESTS &&
        hint(`And ${requests.length - LISTED_REQUESTS} quicker ones, which are drawn too.`),
    ),
  ];
}
