// What the page's scripts share with each other and with Python.

/** A gzipped file in the site. */
interface Part {
  url: string;
  bytes: number;
}

/** Written into index.html by bioenv/web/site/pages.py. */
interface Settings {
  runtime: string;
  engine: Part;
  standard: Part;
  packs: Part[];
  late: string;
  agents: string[];
  largestFile: number;
  texts: Record<string, Record<string, string>>;
}

/** Everything that Python starts from, still gzipped. The page gets it while it is on its way. */
interface Download {
  runtime: string;
  engine: Blob | Promise<Blob>;
  standard: Blob | Promise<Blob>;
  packs: Blob[] | Promise<Blob[]>;
}

/** A JavaScript view of Python's bytes, lent for the length of a call. */
interface PythonBytes {
  toJs(): Uint8Array<ArrayBuffer>;
}

/** `Session` in bioenv/web/browser/session.py. */
interface Session {
  frame(seconds: number): void;
  resize(width: number, height: number, density: number): void;
  prefer(touch: boolean, reducedMotion: boolean): void;
  pointer(phase: string, x: number, y: number, touch: boolean): void;
  wheel(x: number, y: number, pixels: number): void;
  key(key: string, code: string, ctrl: boolean, alt: boolean, shift: boolean): boolean;
  edited(text: string, caret: number, anchor: number): void;
  pasted(text: string): void;
  file(name: string, data?: Uint8Array): void;
  opened(code: string): void;
  activated(name: string): void;
  answered(ticket: number, reply: Uint8Array): void;
  worker_failed(): void;
  pictures_lost(): void;
  copy_failed(): void;
  may_close(): boolean;
}

interface Window {
  /** From welcome.js. */
  welcome: {
    settings: Settings;
    supported: boolean;
    say(text: string): void;
    fail(text: string, cause?: unknown): void;
  };
}
