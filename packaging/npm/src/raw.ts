import { choices, layouts, type Choice, type Functions, type Pointer, type Structs } from "./api.js";
import { toWebAssembly, type Callback, type Signature } from "./callbacks.js";
import { readText, readValue, writeValue, type Some } from "./structs.js";

export interface Exports extends Functions {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize: () => void;
  malloc: (size: number) => Pointer;
  free: (address: Pointer) => void;
}

/** What the library refused. The message names the field or limit. */
export class SortieError extends Error {
  override readonly name = "SortieError";

  constructor(
    readonly status: Choice<"sortie_status">,
    message: string,
  ) {
    super(message);
  }
}

const LARGEST_BLOCK = 2 ** 32 - 1;

/** The whole C API, which the headers in the package's `include` folder describe. */
export class Raw {
  private readonly error: Pointer;
  private readonly scratch: Pointer[] = [];
  private readonly freeSlots: number[] = [];

  constructor(readonly exports: Exports) {
    exports._initialize();
    this.error = this.struct("sortie_error");
  }

  /** Any call into the library may grow its memory, and so end an earlier view. */
  get view(): DataView {
    return new DataView(this.exports.memory.buffer);
  }

  /** Frees all that `allocate`, `copy`, `text` and `struct` gave during the work. Outside one, they last for good. */
  scope<Result>(work: () => Result): Result {
    const { length } = this.scratch;
    try {
      return work();
    } finally {
      for (const address of this.scratch.splice(length)) this.exports.free(address);
    }
  }

  /** Makes one call, in a scope, with a place for its error. Throws a SortieError if it fails. */
  call(work: (exports: Exports, error: Pointer) => number): void {
    if (this.scope(() => work(this.exports, this.error)) === choices.sortie_status.ok) return;
    const { status, message } = this.read("sortie_error", this.error);
    throw new SortieError(status, message);
  }

  /** The same, for a call that fills in a struct. */
  get<Name extends keyof Structs>(name: Name, work: Filler, given?: Some<Structs[Name]>): Structs[Name] {
    return this.scope(() => {
      const result = this.struct(name, given);
      this.call((exports, error) => work(exports, result, error));
      return this.read(name, result);
    });
  }

  /** The same, for a call that fills an array of plain structs. */
  getArray<Name extends keyof Structs>(name: Name, length: number, work: Filler): Structs[Name][] {
    return this.scope(() => {
      const array = this.allocate(length * layouts[name].size);
      this.call((exports, error) => work(exports, array, error));
      return Array.from({ length }, (_, index) => this.read(name, array, index));
    });
  }

  /** The same, for a call that gives a handle or a 64-bit size. */
  getHandle(work: Filler): bigint {
    return this.scope(() => {
      const result = this.allocate(BigUint64Array.BYTES_PER_ELEMENT);
      this.call((exports, error) => work(exports, result, error));
      return this.view.getBigUint64(result, true);
    });
  }

  /** The same, for a call that gives an object. */
  getPointer(work: Filler): Pointer {
    return Number(this.getHandle(work));
  }

  /** The same, for a call that saves: it is made once for the size, and once for the bytes. */
  getBytes(save: (bytes: Pointer, capacity: bigint, size: Pointer, error: Pointer) => number): Uint8Array {
    return this.scope(() => {
      const capacity = this.getHandle((_, size, error) => save(0, 0n, size, error));
      const bytes = this.allocate(Number(capacity));
      const used = this.getHandle((_, size, error) => save(bytes, capacity, size, error));
      return new Uint8Array(this.exports.memory.buffer, bytes, Number(used)).slice();
    });
  }

  /** Zeroed memory. */
  allocate(size: number): Pointer {
    const address = size <= LARGEST_BLOCK ? this.exports.malloc(Math.max(size, 1)) >>> 0 : 0;
    if (address === 0) throw new SortieError("memory", `there is no memory for ${size} bytes`);
    this.scratch.push(address);
    new Uint8Array(this.exports.memory.buffer, address, size).fill(0);
    return address;
  }

  copy(data: ArrayBufferView): Pointer {
    const address = this.allocate(data.byteLength);
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    new Uint8Array(this.exports.memory.buffer).set(bytes, address);
    return address;
  }

  text(text: string): Pointer {
    return this.copy(new TextEncoder().encode(`${text}\0`));
  }

  /** A struct with its defaults, and then the given fields. A function that takes one by value takes this too. */
  struct<Name extends keyof Structs>(name: Name, given?: Some<Structs[Name]>): Pointer {
    const address = this.allocate(layouts[name].size);
    const init = (this.exports as unknown as Partial<Record<string, (address: Pointer) => void>>)[`${name}_init`];
    init?.(address);
    if (given !== undefined) this.write(name, address, given);
    return address;
  }

  write<Name extends keyof Structs>(name: Name, address: Pointer, given: Some<Structs[Name]>): void {
    writeValue(this.view, address >>> 0, name, given, name);
  }

  /** `index` picks one of an array. */
  read<Name extends keyof Structs>(name: Name, address: Pointer, index = 0): Structs[Name] {
    return readValue(this.view, (address >>> 0) + index * layouts[name].size, name) as Structs[Name];
  }

  readText(address: Pointer): string {
    return readText(this.view, address >>> 0);
  }

  /** A pointer by which C can call the function. That must not throw. */
  addCallback(signature: Signature, callback: Callback): Pointer {
    const table = this.exports.__indirect_function_table;
    const slot = this.freeSlots.pop() ?? table.grow(1);
    table.set(slot, toWebAssembly(signature, callback));
    return slot;
  }

  removeCallback(slot: Pointer): void {
    this.exports.__indirect_function_table.set(slot, null);
    this.freeSlots.push(slot);
  }
}

export type Filler = (exports: Exports, result: Pointer, error: Pointer) => number;
