// The modules that the first frame does not need, such as the readers of spreadsheets.

export class LateModules {
  /** @param {string} url */
  constructor(url) {
    this.url = new URL(url, location.href).href;
  }

  /** From then on they come from a blob, which needs no network and none of the page's memory. */
  async prefetch() {
    const response = await fetch(this.url);
    if (response.ok) this.url = URL.createObjectURL(await response.blob());
  }

  /** Python cannot pause in an import, so this blocks. */
  now = () => {
    const request = new XMLHttpRequest();
    request.open("GET", this.url, false);
    request.overrideMimeType("text/plain; charset=x-user-defined"); // one letter for each byte
    request.send();
    if (request.status !== 200) throw new Error(`${this.url}: ${request.status}`);
    const text = request.responseText;
    const bytes = new Uint8Array(text.length);
    for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
    return bytes;
  };
}
