// C structs as plain objects: fields are in camel case, handles are bigints, and enums go by their names.
import { choices, layouts, type Form, type Layout, type Pointer } from "./api.js";

/** Some of a struct's fields. The rest keep their defaults. */
export type Some<Whole> = Whole extends object ? { readonly [Key in keyof Whole]?: Some<Whole[Key]> } : Whole;

const structLayouts: Partial<Record<string, Layout>> = layouts;
const choiceNumbers: Partial<Record<string, Partial<Record<string, number>>>> = choices;

// The other forms are named after the methods of DataView, all of which are called as these two are.
type Getter = "getFloat64";
type Setter = "setFloat64";

export function readText(view: DataView, address: Pointer): string {
  const bytes = new Uint8Array(view.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

export function readValue(view: DataView, address: Pointer, form: Form): unknown {
  if (typeof form !== "string") {
    if ("letters" in form) return readText(view, address);
    return Array.from({ length: form.count }, (_, index) => readValue(view, address + index * form.stride, form.item));
  }
  const layout = structLayouts[form];
  if (layout) {
    const fields = Object.entries(layout.fields);
    return Object.fromEntries(
      fields.map(([name, [offset, inner]]) => [name, readValue(view, address + offset, inner)]),
    );
  }
  const numbers = choiceNumbers[form];
  if (numbers) return Object.keys(numbers).find((name) => numbers[name] === view.getInt32(address, true));
  return form === "boolean" ? view.getUint8(address) !== 0 : view[`get${form}` as Getter](address, true);
}

function expect(holds: boolean, path: string, wanted: string): asserts holds {
  if (!holds) throw new TypeError(`${path} must be ${wanted}`);
}

function writeStruct(view: DataView, address: Pointer, layout: Layout, value: unknown, path: string): void {
  expect(typeof value === "object" && value !== null, path, "an object");
  for (const [name, inner] of Object.entries(value)) {
    const field = layout.fields[name];
    if (!field) throw new TypeError(`${path} has no "${name}", only ${Object.keys(layout.fields).join(", ")}`);
    if (inner !== undefined) writeValue(view, address + field[0], field[1], inner, `${path}.${name}`);
  }
}

function writeScalar(view: DataView, address: Pointer, form: string, value: unknown, path: string): void {
  const numbers = choiceNumbers[form];
  if (numbers) {
    const number = numbers[String(value)];
    expect(typeof number === "number", path, `one of ${Object.keys(numbers).join(", ")}`);
    view.setInt32(address, number, true);
  } else if (form === "boolean") {
    expect(typeof value === "boolean", path, "true or false");
    view.setUint8(address, Number(value));
  } else {
    const kind = form.startsWith("Big") ? "bigint" : "number";
    expect(typeof value === kind, path, `a ${kind}`);
    view[`set${form}` as Setter](address, value as number, true);
    expect(
      form.startsWith("Float") || readValue(view, address, form) === value,
      path,
      `a whole number that fits ${form}`,
    );
  }
}

/** `path` names the value in errors. */
export function writeValue(view: DataView, address: Pointer, form: Form, value: unknown, path: string): void {
  if (typeof form === "string") {
    const layout = structLayouts[form];
    if (layout) writeStruct(view, address, layout, value, path);
    else writeScalar(view, address, form, value, path);
  } else if ("letters" in form) {
    const bytes = new TextEncoder().encode(`${String(value)}\0`);
    expect(typeof value === "string" && bytes.length <= form.letters, path, `text of under ${form.letters} bytes`);
    new Uint8Array(view.buffer).set(bytes, address);
  } else {
    expect(Array.isArray(value) && value.length <= form.count, path, `an array of up to ${form.count} items`);
    value.forEach((item, index) =>
      writeValue(view, address + index * form.stride, form.item, item, `${path}[${index}]`),
    );
  }
}
