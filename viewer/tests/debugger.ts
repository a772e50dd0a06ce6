// Makes pages with the built command, and works them as a user would. Any error or request fails the test.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BrowserContext, expect, type Locator, type Page, test as base } from "@playwright/test";

export const DEMOS = resolve("../demos");
const COMMAND = process.env.SORTIE ?? resolve("../build/sortie");

type Point = [x: number, y: number, z: number];

export class Debugger {
  readonly faults: string[] = [];

  constructor(
    readonly page: Page,
    private readonly folder: string,
  ) {
    mkdirSync(folder, { recursive: true });
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("dialog", (dialog) => this.faults.push(dialog.message()));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => request.url() !== this.address && this.faults.push(request.url()));
  }

  private get address(): string {
    return pathToFileURL(resolve(this.folder, "page.html")).href;
  }

  write(name: string, text: string): void {
    writeFileSync(resolve(this.folder, name), text);
  }

  run(...words: string[]): string {
    return execFileSync(COMMAND, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** Returns what the command printed. */
  async open(...words: string[]): Promise<string> {
    const output = this.run(...words, "--view", "page.html", "--json");
    await this.page.goto(this.address);
    await expect(this.page.locator("#scene")).toBeVisible();
    return output;
  }

  async press(name: string): Promise<void> {
    await this.page.evaluate((text) => {
      const button = [...document.querySelectorAll("button")].find(({ textContent }) => textContent === text);
      if (!button) throw new Error(`There is no button "${text}".`);
      button.click();
    }, name);
    await this.settle();
  }

  /** Waits until the page has caught up with what was done to it. */
  async settle(): Promise<void> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async pointAt(point: Point): Promise<void> {
    const pixel = await this.page.evaluate((world) => {
      const { stage, library } = window.sortie;
      const { x, y } = stage.canvas.getBoundingClientRect();
      return stage
        .project(library.origin.clone().fromArray(world).sub(library.origin))
        ?.toArray()
        .map((part, axis) => part + (axis ? y : x));
    }, point);
    await this.page.mouse.move(pixel?.[0] ?? 0, pixel?.[1] ?? 0);
  }

  async clickAt(point: Point): Promise<void> {
    await this.pointAt(point);
    await this.page.mouse.down();
    await this.page.mouse.up();
    await this.settle();
  }

  /** Along the ruler, from 0 to 1. */
  async scrubTo(share: number): Promise<void> {
    const box = await this.page.locator("#timeline").boundingBox();
    if (!box) throw new Error("There is no timeline.");
    await this.page.mouse.click(box.x + 74 + share * (box.width - 88), box.y + 8);
    await this.settle();
  }

  /** Of the body with that name, or else of the first. */
  async positionOf(name?: string): Promise<Point> {
    return this.page.evaluate((wanted) => {
      const { world, library } = window.sortie;
      const figure = world.figures.find((one) => !wanted || one.name === wanted);
      if (!figure) throw new Error(`${wanted ?? "Everybody"} is missing.`);
      return library.toWorld(figure.position);
    }, name);
  }

  get panel(): Locator {
    return this.page.locator("#panel");
  }

  fact(name: string): Locator {
    return this.panel.locator(`td:text-is("${name}") + td`).first();
  }
}

// A new browser window costs as much as a whole test, so each worker keeps one.
export const test = base.extend<{ app: Debugger }, { sharedContext: BrowserContext }>({
  sharedContext: [
    async ({ browser }, use) => {
      // Without a graphics card, every pixel costs.
      const context = await browser.newContext({ viewport: { width: 1100, height: 620 }, deviceScaleFactor: 0.5 });
      await context.newPage();
      await use(context);
    },
    { scope: "worker" },
  ],
  page: async ({ sharedContext }, use) => {
    const page = await sharedContext.newPage();
    await use(page);
    await page.close();
  },
  app: async ({ page }, use, info) => {
    const app = new Debugger(page, info.outputPath());
    await use(app);
    expect(app.faults).toEqual([]);
    expect(await page.evaluate(() => window.sortie.message)).toBe("");
  },
});
