// What the build makes of src/lib.rs. It is for this folder and the site alone.

export default function init(options: { module_or_path: URL | Uint8Array }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;

export class Engine {
  constructor(hash?: number, isa?: string);
  isa(): string;
  search(text: string, solves: boolean, limits: string, progress?: (report: string) => unknown): string;
  review(text: string, limits: string): string;
  book(text: string): string;
  free(): void;
}

export class Page {
  constructor(seed: number);
  answer(request: string, progress: (message: string) => unknown): string;
}
