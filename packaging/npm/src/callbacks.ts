// C can call only WebAssembly functions, so a JavaScript one is passed through a module that exports what it imports.
const TYPE_CODES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };
const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { types: 1, imports: 2, exports: 7 };
const FUNCTION_TYPE = 0x60;
const NAME = [1, "f".charCodeAt(0)];

/** Pointers and integers of up to 32 bits are "i32", and handles "i64". */
export type ValueType = keyof typeof TYPE_CODES;

export interface Signature {
  parameters: readonly ValueType[];
  result?: ValueType;
}

export type Callback = (...values: never[]) => unknown;

const counted = (bytes: number[]) => [bytes.length, ...bytes];

export function toWebAssembly({ parameters, result }: Signature, callback: Callback): unknown {
  const list = (types: readonly ValueType[]) => counted(types.map((type) => TYPE_CODES[type]));
  const section = (id: number, onlyItem: number[]) => [id, ...counted([1, ...onlyItem])];
  const bytes = new Uint8Array([
    ...HEADER,
    ...section(SECTIONS.types, [FUNCTION_TYPE, ...list(parameters), ...list(result ? [result] : [])]),
    ...section(SECTIONS.imports, [...NAME, ...NAME, 0, 0]),
    ...section(SECTIONS.exports, [...NAME, 0, 0]),
  ]);
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { f: { f: callback } }).exports.f;
}
