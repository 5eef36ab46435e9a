// Draws a terminal's cells on a canvas. It knows nothing of any game.
//
// Blocks and lines are drawn as shapes on whole device pixels, as a terminal draws them, so they
// tile without seams in any font.

const FONT = 'ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, "Roboto Mono", monospace';
const CELL_ASPECT = 2;
// Left, top, right and bottom, as shares of the cell.
const BLOCKS = {
  "█": [0, 0, 1, 1], "▀": [0, 0, 1, 0.5], "▄": [0, 0.5, 1, 1], "▌": [0, 0, 0.5, 1], "▐": [0.5, 0, 1, 1],
};
// The edges that each line reaches, and each style's characters in that order.
const ARMS = ["lr", "ud", "rd", "ld", "ru", "lu", "udr", "udl", "lrd", "lru", "lrud"];
const LINES = { light: "─│┌┐└┘├┤┬┴┼", heavy: "━┃┏┓┗┛┣┫┳┻╋", double: "═║╔╗╚╝╠╣╦╩╬", round: "  ╭╮╰╯" };
// A phone would draw some of these as emoji.
const SYMBOL = /^[←-➿]$/;
const AS_TEXT = "\ufe0e";

class Terminal {
  constructor(canvas, footage) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d", { alpha: false });
    this.footage = footage;
    this.cells = new Uint32Array(footage.width * footage.height);
    this.drawn = new Int32Array(this.cells.length);
    this.frame = -1;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.width / Terminal.aspect(footage));
    this.drawn.fill(-1);
  }

  static aspect(footage) {
    return footage.width / (footage.height * CELL_ASPECT);
  }

  // A frame holds only what changed, so going back starts again from the first.
  show(frame) {
    const { width, height, changes } = this.footage;
    for (let at = frame < this.frame ? 0 : this.frame + 1; at <= frame; at++) {
      let offset = 0;
      for (const [gap, ...cells] of changes[at]) {
        this.cells.set(cells, offset + gap);
        offset += gap + cells.length;
      }
    }
    this.frame = frame;
    for (let y = 0; y < height; y++) {
      if (this.row(y).some((cell, x) => cell !== this.drawn[y * width + x])) this.drawRow(y);
    }
    this.drawn.set(this.cells);
  }

  row(y) {
    return this.cells.subarray(y * this.footage.width, (y + 1) * this.footage.width);
  }

  get text() {
    const { height, glyphs } = this.footage;
    const spell = (y) => Array.from(this.row(y), (cell) => glyphs[cell].text).join("").trimEnd();
    return Array.from({ length: height }, (_, y) => spell(y)).join("\n");
  }

  left(x) {
    return Math.round((x * this.canvas.width) / this.footage.width);
  }

  top(y) {
    return Math.round((y * this.canvas.height) / this.footage.height);
  }

  fill(left, top, right, bottom, colour) {
    const [x, y] = [this.left(left), this.top(top)];
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, this.left(right) - x, this.top(bottom) - y);
  }

  drawRow(y) {
    const { pen } = this;
    const glyphs = Array.from(this.row(y), (cell) => this.footage.glyphs[cell]);
    pen.save();
    pen.beginPath();
    pen.rect(0, this.top(y), this.canvas.width, this.top(y + 1) - this.top(y));
    pen.clip();
    glyphs.forEach((glyph, x) => this.fill(x, y, x + 1, y + 1, glyph.ground));
    glyphs.forEach((glyph, x) => this.drawGlyph(glyph, x, y, glyphs[x + 1]?.text === "" ? 2 : 1));
    pen.restore();
  }

  drawGlyph(glyph, x, y, cells) {
    if (glyph.underline) this.fill(x, y + 0.88, x + 1, y + 0.95, glyph.ink);
    if (glyph.strike) this.fill(x, y + 0.48, x + 1, y + 0.55, glyph.ink);
    if (!glyph.text.trim()) return;
    const block = BLOCKS[glyph.text];
    const line = Object.keys(LINES).find((style) => LINES[style].includes(glyph.text));
    if (block) this.fill(x + block[0], y + block[1], x + block[2], y + block[3], glyph.ink);
    else if (line) this.drawLine(glyph, line, x, y);
    else this.drawText(glyph, x, y, cells);
  }

  drawLine(glyph, style, x, y) {
    const { pen } = this;
    const thin = Math.max(1, Math.round(this.left(1) / 8));
    const weight = thin * { light: 1, round: 1, heavy: 2, double: 3 }[style];
    const [cx, cy] = [this.left(x + 0.5), this.top(y + 0.5)].map((at) => at + (weight % 2) / 2);
    const edges = {
      l: [this.left(x), cy], r: [this.left(x + 1), cy], u: [cx, this.top(y)], d: [cx, this.top(y + 1)],
    };
    const [first, ...others] = [...ARMS[LINES[style].indexOf(glyph.text)]].map((arm) => edges[arm]);
    pen.beginPath();
    for (const end of others) {
      pen.moveTo(...first);
      pen.arcTo(cx, cy, ...end, style === "round" ? this.left(0.4) : 0);
      pen.lineTo(...end);
    }
    Object.assign(pen, { strokeStyle: glyph.ink, lineWidth: weight }).stroke();
    if (style === "double") Object.assign(pen, { strokeStyle: glyph.ground, lineWidth: thin }).stroke();
  }

  drawText(glyph, x, y, cells) {
    const { pen } = this;
    const width = this.canvas.width / this.footage.width;
    pen.font = `${glyph.italic ? "italic " : ""}${glyph.bold ? "bold " : ""}${width / 0.61}px ${FONT}`;
    pen.fillStyle = glyph.ink;
    pen.textAlign = "center";
    const text = SYMBOL.test(glyph.text) ? glyph.text + AS_TEXT : glyph.text;
    pen.fillText(text, (x + cells / 2) * width, this.top(y + 0.77), 1.1 * cells * width);
  }
}
