// Each panel and tool, on a small level where the answers are known.
import { expect } from "@playwright/test";
import { type Debugger, test } from "./debugger";

const HOSTILE = "</script><img src=x onerror=alert(1)>";

// A floor far from the origin, with a wall across most of it, and a platform that nothing leads to.
const [X, Z] = [50_000, -20_000];
const at = (x: number, y: number, z: number): [number, number, number] => [X + x, y, Z + z];
const place = (x: number, y: number, z: number) => JSON.stringify(at(x, y, z));

function writeYard(app: Debugger, scenario: string): void {
  const corners = [at(-15, 0, -15), at(-15, 0, 15), at(15, 0, 15), at(15, 0, -15)];
  app.write("yard.obj", `${corners.map((corner) => `v ${corner.join(" ")}\n`).join("")}f 1 2 3 4\n`);
  app.write(
    "markup.yaml",
    `
areas: [{name: mud, cost: 3}]
volumes: [{name: ${JSON.stringify(HOSTILE)}, areas: mud, box: {center: ${place(-10, 0, 10)}, size: [6, 1, 6]}}]
shapes:
  - box: {center: ${place(0, 0.6, -5)}, size: [0.6, 1.2, 20]}
  - box: {center: ${place(10, 3.9, -10)}, size: [8, 0.2, 8]}
`,
  );
  app.write("yard.yaml", `level: yard.obj\nbake: {markup: markup.yaml}\n${scenario}`);
}

test("a map answers clicks, path tests, edits, filters and clipping", async ({ app, page }) => {
  writeYard(app, "");
  await app.open("view", "yard.obj", "--markup", "markup.yaml", "-o", "page.html");
  await app.clickAt(at(-10, 0, 10));
  await expect(app.fact("area")).toHaveText("mud");
  await app.clickAt(at(-7, 0.5, 10));
  await expect(app.panel.locator("h2").first()).toHaveText(HOSTILE);
  await app.press("mud");
  await app.clickAt(at(-10, 0, 10));
  await expect(app.fact("why")).toHaveText("walkable");
  await app.clickAt(at(5, 0, 14.8));
  await expect(app.fact("why")).toContainText("too near an edge");

  await app.press("Path");
  await app.clickAt(at(4, 0, 10));
  await app.clickAt(at(12, 0, 10));
  await expect(app.fact("length")).toHaveText(/^(8|8\.[01]|7\.9)/);
  await app.press("Obstacle");
  await app.clickAt(at(8, 0, 10));
  await expect(app.fact("length")).toHaveText(/^(8\.[5-9]|9)/);
  await app.press("Undo edits");
  await expect(app.fact("points")).toHaveText("2");

  await app.press("Path");
  await app.clickAt(at(10, 0, 2));
  await app.clickAt(at(10, 4, -10));
  await expect(app.fact("outcome")).toHaveText("partial");
  await app.press("Ladder");
  await app.clickAt(at(10, 0, -4.5));
  await app.clickAt(at(10, 4, -7));
  await expect(app.fact("outcome")).toHaveText("complete");

  await page.getByLabel("Highest floor").selectOption("1");
  await app.press("Select");
  await app.clickAt(at(11, 0, -12));
  await expect(app.fact("at")).toContainText(/, -?0\.\d\d, /);
});

test("a recording shows what an NPC knew and did, and where the time went", async ({ app, page }) => {
  writeYard(
    app,
    `
seconds: 10
encounter: {alerted: true}
player: {route: [${place(-10, 0, -5)}], invulnerable: true}
npcs:
  - {name: ${JSON.stringify(HOSTILE)}, type: rifleman, at: ${place(10, 0, 5)}}
  - {name: giant, radius: 1.2, height: 3, at: ${place(10, 0, 12)}, goal: ${place(-3, 0, 12)}}
`,
  );
  app.run("run", "yard.yaml", "--record", "fight.rec");
  await app.open("view", "fight.rec", "-o", "page.html");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeDisabled();
  await app.scrubTo(0.8);
  await expect(page.locator("#clock")).toHaveText(/^(8\.0|7\.9)/);
  expect((await app.positionOf("giant"))[0]).toBeCloseTo(X - 3, 0);
  await app.clickAt(await app.positionOf(HOSTILE));
  await expect(app.panel.locator("h1")).toHaveText(HOSTILE);
  await expect(app.fact("target")).toHaveText("player");
  for (const layer of ["skills", "path", "knowledge", "weapon", "latest events"])
    await expect(app.panel.getByLabel(layer, { exact: true })).toBeVisible();
  await expect(app.panel.getByLabel("query", { exact: true })).toContainText("chosen");

  await page.keyboard.press("Escape");
  await page.getByLabel("Body size").selectOption({ index: 1 });
  await expect(app.fact("body radius")).toHaveText("1.2");

  await page.locator("#timeline").click({ position: { x: 75, y: 50 } });
  await app.panel.getByLabel(/^frame at 0\./).waitFor();
  await app.panel.locator('tr:has(td:text-is("path"))').first().dispatchEvent("pointerdown");
  await expect(app.panel.getByLabel(/^frame at/)).toContainText("new_goal");
  expect(await page.evaluate(() => window.sortie.requests.length)).toBeGreaterThan(0);

  await app.scrubTo(0.97);
  await app.press("Replay");
  await expect(page.locator("#clock")).toHaveText(/^10\.00/);
});

test("the player moves, hides and shoots, and the settings change as it runs", async ({ app, page }) => {
  writeYard(
    app,
    `
player: {route: [${place(-6, 0, 10)}], invulnerable: true}
npcs: [{name: guard, type: rifleman, health: 0.1, speed: 0.01, at: ${place(2, 0, 10)}}]
seconds: 1
`,
  );
  await app.open("view", "yard.yaml", "-o", "page.html");
  await app.press("Play");
  await page.keyboard.down("KeyD");
  await expect.poll(async () => (await app.positionOf("player"))[0]).toBeGreaterThan(X - 5.5);
  await page.keyboard.up("KeyD");
  await page.keyboard.press("KeyC");
  await expect(page.locator("#status")).toContainText("crouching");

  await page.getByLabel("max shooters").fill("1");
  await page.getByLabel("max shooters").blur();
  await app.settle();
  await expect(page.getByLabel("max shooters")).toHaveValue("1");

  const [x, y, z] = await app.positionOf("guard");
  await app.pointAt([x, y + 1, z]);
  await page.mouse.down();
  await page.waitForFunction(() => window.sortie.incidents.some(({ name }) => name === "died"));
  await page.mouse.up();
  await app.press("Stop");
  expect(await page.evaluate(() => window.sortie.replay.incidents.filter(({ name }) => name === "died").length)).toBe(
    1,
  );
});

test("a demo with no scenario gives the command's state hash too", async ({ app }) => {
  writeYard(app, "");
  await app.open("demo", "yard.obj", "--reds", "3", "--seconds", "5");
  await app.press("Encounter");
  await app.press("Check the state hash");
  await expect(app.panel.locator("output")).toContainText("The same state");
});
