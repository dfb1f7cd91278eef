// The build puts these before offline.js.
declare const VERSION: string;
declare const FILES: string[];
