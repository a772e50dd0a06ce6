// The data that `sortie view` appended to the page: deflated, then in base 64, so that no name can break out of it.

export interface Manifest {
  title: string;
  version: string;
  /** The heights between floors. */
  floors: number[];
  /** Absent if there is nothing to play. */
  game?: {
    seed: string;
    steps: number;
    /** What the command's own run ended with, if it made one. */
    hash?: string;
  };
}

export async function readBlob(name: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const element = document.getElementById(`blob-${name}`);
  if (!element) return undefined;
  const text = atob(element.textContent);
  element.remove();
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

export async function requireBlob(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await readBlob(name);
  if (!bytes) throw new Error(`This page is cut short: it has no ${name}.`);
  return bytes;
}

export async function readManifest(): Promise<Manifest> {
  return JSON.parse(new TextDecoder().decode(await requireBlob("manifest"))) as Manifest;
}
