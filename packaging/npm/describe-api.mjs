// Usage: node describe-api.mjs CLANG INCLUDE_FOLDER OUTPUT.ts
// Writes the public headers as TypeScript: constants, the structs with their layouts in WebAssembly, and functions.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { argv } from "node:process";

const [clang, folder, output] = argv.slice(2);
const compile = (...flags) =>
  execFileSync(clang, ["--target=wasm32-wasi", `-I${folder}`, ...flags, `${folder}/sortie/sortie.h`], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });

// A form is how a value is read, `size` is in bytes, and `script` is its type in TypeScript.
const scalar = (form, size, script = "number") => ({ form, size, alignment: size, script });
const pointer = scalar("Uint32", 4, "Pointer");
const types = {
  char: scalar("Uint8", 1),
  float: scalar("Float32", 4),
  double: scalar("Float64", 8),
  int64_t: scalar("BigInt64", 8, "bigint"),
  uint64_t: scalar("BigUint64", 8, "bigint"),
  sortie_bool: scalar("boolean", 1, "boolean"),
};
for (const bits of [8, 16, 32]) {
  types[`int${bits}_t`] = scalar(`Int${bits}`, bits / 8);
  types[`uint${bits}_t`] = scalar(`Uint${bits}`, bits / 8);
}

const constants = {};
const choices = {};
const structs = {};
const functions = [];

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const roundUp = (size, alignment) => Math.ceil(size / alignment) * alignment;
const childrenOf = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

function typeOf(spelling) {
  const array = /^([^[(]*?) ?\[(\d+)\](.*)$/.exec(spelling);
  if (array) return arrayOf(array[1] + array[3], Number(array[2]));
  const type = spelling.includes("*") ? pointer : types[spelling.replace("const ", "")];
  if (!type) throw new Error(`The type ${spelling} is unknown.`);
  return type;
}

function arrayOf(spelling, count) {
  const item = typeOf(spelling);
  const form = spelling === "char" ? { letters: count } : { count, stride: item.size, item: item.form };
  const script = spelling === "char" ? "string" : `${item.script}[]`;
  return { form, size: count * item.size, alignment: item.alignment, script };
}

// The headers have no bitfields, unions or packing. A struct of one field, as a handle is, stands for that field.
function addStruct(node) {
  const fields = childrenOf(node, "FieldDecl").map(({ name, type }) => ({ ...typeOf(type.qualType), name }));
  if (fields.length === 1 && fields[0].name === "id") {
    types[node.name] = fields[0];
    return;
  }
  let end = 0;
  for (const field of fields) {
    field.offset = roundUp(end, field.alignment);
    end = field.offset + field.size;
  }
  const alignment = Math.max(...fields.map((field) => field.alignment));
  const size = roundUp(end, alignment);
  const isOwn = (field, index) => !(index === 0 && field.name === "size") && !field.name.startsWith("reserved");
  types[node.name] = { form: node.name, size, alignment, script: `Structs["${node.name}"]`, isStruct: true };
  structs[node.name] = { size, fields: fields.filter(isOwn) };
}

function sharedPrefix(names) {
  let prefix = names[0].replace(/[^_]*$/, "");
  while (!names.every((name) => name.startsWith(prefix))) prefix = prefix.replace(/[^_]*_$/, "");
  return prefix;
}

// An enum that follows a typedef of int32_t lists that type's values, which then go by their names.
function addEnum(node, previous) {
  const values = {};
  let value = -1;
  for (const constant of childrenOf(node, "EnumConstantDecl")) {
    value = constant.inner ? Number(/"value":"(-?\d+)"/.exec(JSON.stringify(constant.inner))[1]) : value + 1;
    values[constant.name] = value;
  }
  Object.assign(constants, values);
  if (previous.kind !== "TypedefDecl" || previous.type.qualType !== "int32_t") return;
  const names = Object.keys(values).filter((name) => !name.endsWith("_COUNT"));
  const { length } = sharedPrefix(names);
  choices[previous.name] = Object.fromEntries(
    names.map((name) => [
      name
        .slice(length)
        .replace(/^ERROR_/, "")
        .toLowerCase(),
      values[name],
    ]),
  );
  types[previous.name] = { ...scalar(previous.name, 4, `Choice<"${previous.name}">`), isChoice: true };
}

// WebAssembly passes a struct by its address, and returns one through an address that comes first.
function addFunction(node) {
  const passed = (type) =>
    type.isStruct ? "Pointer" : type.isChoice || type.form === "boolean" ? "number" : type.script;
  const parameters = childrenOf(node, "ParmVarDecl").map(
    ({ name, type }) => `${camelCase(name).replace(/^function$/, "callback")}: ${passed(typeOf(type.qualType))}`,
  );
  const spelling = node.type.qualType.replace(/ ?\(.*/, "");
  const result = spelling === "void" ? undefined : typeOf(spelling);
  if (result?.isStruct) parameters.unshift("result: Pointer");
  functions.push(
    `${node.name}: (${parameters.join(", ")}) => ${result && !result.isStruct ? passed(result) : "void"};`,
  );
}

const declarations = JSON.parse(compile("-fsyntax-only", "-Xclang", "-ast-dump=json")).inner;
for (const [index, node] of declarations.entries()) {
  if (node.kind === "EnumDecl") addEnum(node, declarations[index - 1]);
  if (!node.name?.startsWith("sortie_")) continue;
  if (node.kind === "TypedefDecl") types[node.name] ??= types[node.type.qualType];
  if (node.kind === "RecordDecl" && node.completeDefinition) addStruct(node);
  if (node.kind === "FunctionDecl") addFunction(node);
}
for (const [, name, value] of compile("-E", "-dM").matchAll(/^#define (SORTIE_\w+) ([\d.e]+|"[^"]*")$/gm)) {
  constants[name] = JSON.parse(value);
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
const layouts = mapValues(structs, ({ size, fields }) => ({
  size,
  fields: Object.fromEntries(fields.map(({ name, offset, form }) => [camelCase(name), [offset, form]])),
}));
const interfaces = Object.entries(structs).map(
  ([name, { fields }]) =>
    `${name}: { ${fields.map((field) => `${camelCase(field.name)}: ${field.script};`).join(" ")} };`,
);

writeFileSync(
  output,
  `// Generated from the C headers, which say what everything means.
/** An address in the library's memory. Zero is null. */
export type Pointer = number;
export type Form = string | { letters: number } | { count: number; stride: number; item: Form };
export interface Layout { size: number; fields: Record<string, [offset: number, form: Form]> }
export const constants = ${JSON.stringify(constants, null, 2)} as const;
export const choices = ${JSON.stringify(choices, null, 2)} as const;
export type Choice<Name extends keyof typeof choices> = keyof (typeof choices)[Name];
export interface Structs {
  ${interfaces.join("\n  ")}
}
export const layouts: Record<keyof Structs, Layout> = ${JSON.stringify(layouts)};
export interface Functions {
  ${functions.join("\n  ")}
}
`,
);
