// A demo is opened, scrubbed, inspected, asked for a path and played, and must give the command's state hash.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DEMOS, test } from "./debugger";

const SECONDS = process.env.SORTIE_SOAK ? [] : ["--seconds", "5"];
const isScenario = (name: string) => name.endsWith(".yaml") && /^level:/m.test(readFileSync(join(DEMOS, name), "utf8"));

const isSampled = (_: string, index: number) => Boolean(process.env.SORTIE_SOAK) || index % 3 === 1;

// With no graphics card, rasterising the outpost takes most of the time. Outside a soak, only tools.spec.ts does any.
function skipRasterising(): void {
  for (const call of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced", "clear"] as const)
    WebGL2RenderingContext.prototype[call] = () => undefined;
}

for (const name of readdirSync(DEMOS).filter(isScenario).filter(isSampled)) {
  test(name, async ({ app, page }) => {
    if (!process.env.SORTIE_SOAK) await page.addInitScript(skipRasterising);
    const { state_hash: hash } = JSON.parse(await app.open("run", join(DEMOS, name), ...SECONDS)) as {
      state_hash: string;
    };
    await app.scrubTo(0.5);
    await app.press("Actors");
    await app.panel.locator("tr.active").last().dispatchEvent("pointerdown");
    await expect(app.fact("activity")).not.toBeEmpty();

    const [x, y, z] = await page.evaluate(() => window.sortie.library.toWorld(window.sortie.stage.controls.target));
    await app.press("Path");
    await app.clickAt([x, y, z]);
    await app.clickAt([x + 2, y, z + 2]);
    await expect(app.fact("outcome")).toHaveText(/complete|partial|off_mesh/);

    await app.press("Encounter");
    await app.press("Check the state hash");
    await expect(app.panel.locator("output")).toHaveText(`The same state: ${hash}`);

    await app.press("Play");
    await page.waitForFunction(() => window.sortie.player && window.sortie.time > 0.1);
  });
}
