// Paints the list of commands that bioenv/web/browser/painter.py makes for each frame.
import { element } from "./dom.js";

const TURN = 2 * Math.PI;
const ASCENT = 0.969; // of Inter, in multiples of its size
const MOST_ENLARGED = 3;
const GLOW_STOPS = [0, 0.2, 0.4, 0.6, 0.8, 1];

const canvas = element("picture", HTMLCanvasElement);
const screen = contextOf(canvas, { alpha: false });
const ruler = contextOf(document.createElement("canvas"));
/** Sprites and kept layers, by the number that Python gave them. @type {Map<number, HTMLCanvasElement>} */
const pictures = new Map();

/** Smooth enlargements, which are slow to paint. @type {Map<string, HTMLCanvasElement>} */
const enlarged = new Map();
/** The pens of the screen and the layers under the one that is being painted. @type {CanvasRenderingContext2D[]} */
const below = [];

let pen = screen;
let numbers = new Float64Array();
let at = 0;
/** @type {string[]} */
let texts = [];
let font = "";

/** @param {HTMLCanvasElement} target @param {CanvasRenderingContext2DSettings} [settings] */
function contextOf(target, settings) {
  return /** @type {CanvasRenderingContext2D} */ (target.getContext("2d", settings));
}

/** @param {number} id @param {number} width @param {number} height */
function blank(id, width, height) {
  const target = pictures.get(id) ?? document.createElement("canvas");
  if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
  pictures.set(id, target);
  return contextOf(target);
}

/** @param {number} size @param {boolean} bold */
function fontOf(size, bold) {
  return `${bold ? 700 : 500} ${size}px Inter, system-ui, sans-serif`;
}

/** @param {number} id @param {HTMLCanvasElement} image @param {number} width @param {number} height */
function enlargement(id, image, width, height) {
  const key = String([id, width, height]);
  let large = enlarged.get(key);
  if (!large) {
    const [oldest] = enlarged.keys();
    if (enlarged.size >= MOST_ENLARGED) enlarged.delete(oldest);
    enlarged.set(key, (large = Object.assign(document.createElement("canvas"), { width, height })));
    contextOf(large).drawImage(image, 0, 0, width, height);
  }
  return large;
}

const next = () => numbers[at++];
const color = () => `rgb(${next()} ${next()} ${next()})`;
const picture = () => /** @type {HTMLCanvasElement} */ (pictures.get(next()));
/** @returns {[number, number, number, number]} */
const box = () => [next(), next(), next(), next()];

function path() {
  for (let count = next(); count > 0; count--) pen.lineTo(next(), next());
}

function fill() {
  pen.fillStyle = color();
  pen.fill();
}

/** @param {number} width @param {CanvasLineCap} cap */
function stroke(width, cap = "butt") {
  pen.lineWidth = width;
  pen.lineCap = cap;
  pen.lineJoin = "round";
  pen.strokeStyle = color();
  pen.stroke();
}

/** In the order of their numbers in painter.py. */
const COMMANDS = [
  function clip() {
    pen.restore();
    pen.save();
    font = "";
    pen.rect(...box());
    pen.clip();
  },
  function openLayer() {
    const [id, [left, top, width, height]] = [next(), box()];
    below.push(pen);
    [pen, font] = [blank(id, width, height), ""];
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.translate(-left, -top);
    pen.save();
  },
  function closeLayer() {
    pen.restore();
    [pen, font] = [below.pop() ?? screen, ""];
  },
  function forget() {
    const id = next();
    blank(id, 0, 0); // Safari frees a canvas's memory only when it shrinks
    pictures.delete(id);
  },
  function filledBox() {
    const [sides, radius] = [box(), next()];
    if (radius) pen.roundRect(...sides, radius);
    else pen.rect(...sides);
    pen.globalAlpha = next();
    fill();
    pen.globalAlpha = 1;
  },
  function outline() {
    const [[left, top, width, height], radius, line] = [box(), next(), next()];
    const inner = Math.max(radius - line / 2, 0);
    pen.roundRect(left + line / 2, top + line / 2, width - line, height - line, inner);
    stroke(line);
  },
  function roundOff() {
    const [[left, top, width, height], radius] = [box(), next()];
    const [right, bottom] = [left + width, top + height];
    // Four small paths, since the cost of one goes by the box around it.
    pen.fillStyle = color();
    for (const [x, across] of [
      [left, radius],
      [right, -radius],
    ]) {
      for (const [y, down] of [
        [top, radius],
        [bottom, -radius],
      ]) {
        pen.beginPath();
        pen.moveTo(x, y);
        pen.lineTo(x + across, y);
        pen.arcTo(x, y, x, y + down, radius);
        pen.fill();
      }
    }
  },
  function circle() {
    const [x, y, radius, width] = box();
    pen.arc(x, y, Math.max(radius - width / 2, 0), 0, TURN);
    if (width) stroke(width);
    else fill();
  },
  function glow() {
    const [x, y, radius, opacity] = box();
    const rgb = color().slice(0, -1);
    const halo = pen.createRadialGradient(x, y, 0, x, y, radius);
    for (const far of GLOW_STOPS)
      halo.addColorStop(far, `${rgb}/${opacity * (1 - far ** 2) ** 2})`);
    pen.fillStyle = halo;
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  },
  function lines() {
    path();
    stroke(next(), "round");
  },
  function polygon() {
    path();
    fill();
  },
  function arc() {
    const [x, y, radius, width] = box();
    const [start, end] = [next(), next()].map((degrees) => (degrees / 360) * TURN);
    pen.arc(x, y, radius, start, end, end < start);
    stroke(width);
  },
  function text() {
    const [left, top, size, bold] = box();
    const wanted = fontOf(size, Boolean(bold));
    if (font !== wanted) pen.font = font = wanted;
    pen.fillStyle = color();
    pen.fillText(texts[next()], left, Math.round(top + size * ASCENT));
  },
  function sprite() {
    const [image, [x, y, angle, opacity], zoom] = [picture(), box(), next()];
    const [cos, sin] = [Math.cos, Math.sin].map((part) => zoom * part((angle / 360) * TURN));
    const [left, top] = [-image.width / 2, -image.height / 2];
    pen.globalAlpha = opacity;
    if (angle || zoom !== 1) {
      pen.save();
      pen.transform(cos, -sin, sin, cos, x, y);
      pen.drawImage(image, left, top);
      pen.restore();
    } else pen.drawImage(image, Math.round(x + left), Math.round(y + top));
    pen.globalAlpha = 1;
  },
  function stretch() {
    const [smooth, id, sides] = [next(), next(), box()];
    const image = /** @type {HTMLCanvasElement} */ (pictures.get(id));
    if (!sides[2] || !sides[3]) return;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(smooth ? enlargement(id, image, sides[2], sides[3]) : image, ...sides);
    pen.imageSmoothingEnabled = true;
  },
];

/**
 * @param {number} width
 * @param {number} height
 * @param {PythonBytes} commands
 * @param {string} words the frame's texts, one to a line
 */
export function paint(width, height, commands, words) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  [numbers, at, texts, font] = [new Float64Array(commands.toJs().buffer), 0, words.split("\n"), ""];
  pen.save();
  while (at < numbers.length) {
    pen.beginPath();
    COMMANDS[next()]();
  }
  pen.restore();
}

/** @param {number} id @param {number} width @param {number} height @param {PythonBytes} rgba */
export function upload(id, width, height, rgba) {
  const pixels = new ImageData(new Uint8ClampedArray(rgba.toJs().buffer), width, height);
  blank(id, width, height).putImageData(pixels, 0, 0);
}

/** @param {string} text @param {number} size @param {boolean} bold */
export function measure(text, size, bold) {
  ruler.font = fontOf(size, bold);
  return ruler.measureText(text).width;
}

/** A phone may discard every canvas while the page is hidden. @param {() => void} listener */
export function onPicturesLost(listener) {
  canvas.addEventListener("contextrestored", listener);
}
