// The modules that the first frame does not need, such as the readers of spreadsheets.

export class LateModules {
  /** @param {string} url */
  constructor(url) {
    this.url = new URL(url, location.href).href;
    /** @type {Uint8Array | undefined} */
    this.bytes = undefined;
  }

  async prefetch() {
    const response = await fetch(this.url);
    if (response.ok) this.bytes = new Uint8Array(await response.arrayBuffer());
    return this.bytes;
  }

  /** Python cannot pause in an import, so this blocks if they have not yet arrived. */
  now = () => {
    if (this.bytes) return this.bytes;
    const request = new XMLHttpRequest();
    request.open("GET", this.url, false);
    request.overrideMimeType("text/plain; charset=x-user-defined"); // one letter for each byte
    request.send();
    if (request.status !== 200) throw new Error(`${this.url}: ${request.status}`);
    return (this.bytes = Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0)));
  };
}
