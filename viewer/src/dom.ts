// Building the page. Strings only ever become text nodes.

export type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return element("section", { ariaLabel: title }, element("h2", {}, title), ...children);
}

export function hint(text: string): HTMLElement {
  return element("p", { className: "hint" }, text);
}

export function button(
  text: string,
  action: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return element("button", { onclick: action, ...properties }, text);
}

/** A button that stays down. */
export function toggle(
  text: string,
  pressed: boolean,
  action: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return button(text, action, { ariaPressed: String(pressed), ...properties });
}

export function checkbox(text: string, checked: boolean, action: (checked: boolean) => void): HTMLLabelElement {
  const input = element("input", { type: "checkbox", checked, onchange: () => action(input.checked) });
  return element("label", { className: "check" }, input, text);
}

export function choice(
  label: string,
  options: string[],
  chosen: number,
  action: (index: number) => void,
): HTMLSelectElement {
  const select = element(
    "select",
    { ariaLabel: label, onchange: () => action(select.selectedIndex) },
    ...options.map((text) => element("option", {}, text)),
  );
  select.selectedIndex = chosen;
  return select;
}

export function swatch(colour: string): HTMLElement {
  const made = element("i", { className: "swatch" });
  made.style.background = colour;
  return made;
}

export interface Row {
  cells: Child[];
  action?: () => void;
  chosen?: boolean;
}

// Rows act on the press, since a table that is being refreshed may be gone by the release.
export function table(headings: string[], rows: Row[]): HTMLElement {
  const body = rows.map(({ cells, action, chosen }) =>
    element(
      "tr",
      { onpointerdown: action ?? null, className: `${action ? "active" : ""} ${chosen ? "chosen" : ""}` },
      ...cells.map((cell) => element("td", {}, cell)),
    ),
  );
  const head = headings.length > 0 && element("tr", {}, ...headings.map((heading) => element("th", {}, heading)));
  return box(headings.length > 0 ? "grid" : "facts", element("table", {}, head, ...body));
}

export function formatNumber(value: number): string {
  const size = Math.abs(value);
  return String(Number(value.toFixed(size >= 1000 ? 0 : size >= 100 ? 1 : size >= 0.1 ? 2 : 4)));
}

/** Sizes a canvas to its place and clears it. The pen then draws in the page's pixels. */
export function fitCanvas(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${getComputedStyle(canvas).fontFamily}`;
  return pen;
}
