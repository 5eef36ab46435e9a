// Plays a film: the clock, the controls, the highlights and the commentary.
//
// The match's own words reach the page only through `textContent` and the canvas.

const MAX_COMMENTS = 40;
// With less room than this for a cell, in CSS pixels, the narrower footage is shown if there is one.
const MIN_CELL_WIDTH = 5.5;
// A tab that was hidden goes on from where it was.
const MAX_TICK_MS = 250;

const find = (selector) => document.querySelector(selector);

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function formatTime(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

async function readFilm() {
  const bytes = Uint8Array.from(atob(find("#film").textContent), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

class Player {
  constructor(film) {
    this.film = film;
    // When each frame starts, and then when the last one ends.
    this.starts = [0];
    for (const ms of film.durations) this.starts.push(this.starts.at(-1) + ms);
    this.length = this.starts.at(-1);
    this.last = film.durations.length - 1;
    this.frame = this.ms = 0;
    // The chapter that is playing and those to come. With none, the film plays to its end.
    this.queue = [];
    this.chosen = null;
    this.request = null;
    this.listChapters();
    this.listen();
    this.fit();
  }

  get playing() {
    return this.request !== null;
  }

  play() {
    if (this.frame === this.last) this.goTo(0);
    let before = null;
    const tick = (now) => {
      this.request = requestAnimationFrame(tick);
      this.advance(Math.min(now - (before ?? now), MAX_TICK_MS) * find("#speed").value);
      before = now;
    };
    this.request ??= requestAnimationFrame(tick);
    this.showControls();
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = null;
    this.showControls();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  playChapters(chapters) {
    if (!chapters.length) return;
    this.goTo(chapters[0].first);
    this.queue = chapters;
    this.chosen = chapters[0];
    this.showChapter();
    if (this.frame < this.last) this.play();
  }

  // The list may be far below the board.
  watch(chapters) {
    find("#screen").scrollIntoView({ block: "nearest" });
    this.playChapters(chapters);
  }

  advance(ms) {
    const last = this.queue[0]?.last ?? this.last;
    const end = this.starts[last + 1];
    this.ms = Math.min(this.ms + ms, end);
    this.show(Math.min(this.frameAt(this.ms), last));
    if (this.ms < end) return;
    this.queue = this.queue.slice(1);
    if (this.queue.length) this.playChapters(this.queue);
    else this.pause();
  }

  frameAt(ms) {
    return Math.min(this.starts.findLastIndex((start) => start <= ms), this.last);
  }

  goTo(frame, ms = this.starts[frame]) {
    this.queue = [];
    this.chosen = null;
    this.ms = ms;
    this.show(frame);
    this.showChapter();
  }

  goToEntry(n) {
    this.goTo(Math.max(0, this.film.entries.findLastIndex((entry) => entry <= n)));
  }

  // Move to the next frame at rest in a direction, and pause there.
  step(direction) {
    const { entries, durations } = this.film;
    const rests = (at) => durations[at] > 0 && entries[at] !== entries[at + 1];
    let at = this.frame + direction;
    while (at > 0 && at < this.last && !rests(at)) at += direction;
    this.pause();
    this.goTo(Math.max(0, Math.min(at, this.last)));
  }

  skipChapter(direction) {
    const { chapters } = this.film;
    const current = chapters.indexOf(this.chapter);
    const next = direction > 0
      ? chapters.find((one, at) => (current < 0 ? one.first >= this.frame : at > current))
      : chapters.findLast((one, at) => (current < 0 ? one.last < this.frame : at < current));
    const chapter = next ?? (direction < 0 ? this.chapter : null);
    if (chapter) this.playChapters([chapter]);
  }

  changeSpeed(direction) {
    const speed = find("#speed");
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + direction, speed.length - 1));
  }

  get chapter() {
    return this.chosen ?? this.film.chapters.find((one) => one.first <= this.frame && this.frame <= one.last);
  }

  fit() {
    const { footages } = this.film;
    const roomy = (footage) => innerWidth / footage.width >= MIN_CELL_WIDTH;
    const footage = footages.find(roomy) ?? footages.at(-1);
    document.body.style.setProperty("--aspect", Terminal.aspect(footage));
    this.terminal = new Terminal(find("canvas"), footage);
    this.show(this.frame);
  }

  show(frame) {
    this.frame = frame;
    if (frame !== this.terminal.frame) {
      this.terminal.show(frame);
      find("#text").textContent = this.terminal.text;
      find("#entry").textContent = `entry ${this.film.entries[frame]}`;
      this.showCommentary();
      this.showChapter();
    }
    this.showControls();
  }

  showControls() {
    const time = `${formatTime(this.ms)} / ${formatTime(this.length)}`;
    find("#play").classList.toggle("playing", this.playing);
    find("#play").setAttribute("aria-label", this.playing ? "Pause" : "Play");
    find("#reel").setAttribute("aria-pressed", this.playing && this.queue.length > 1);
    find("#time").textContent = time;
    const seek = Object.assign(find("#seek"), { max: this.length, value: this.ms });
    seek.setAttribute("aria-valuetext", time);
    seek.style.setProperty("--played", `${(100 * this.ms) / this.length}%`);
  }

  showCommentary() {
    const { comments } = this.film;
    const told = comments.findLastIndex((comment) => comment.frame <= this.frame) + 1;
    if (told === this.told) return;
    this.told = told;
    const latest = comments.slice(Math.max(0, told - MAX_COMMENTS), told).reverse();
    find("#commentary ol").replaceChildren(...latest.map((comment) => make("li", {}, comment.text)));
  }

  showChapter() {
    const list = find("#highlights ol");
    const item = list.children[this.film.chapters.indexOf(this.chapter)];
    const marked = list.querySelector("[aria-current]") ?? undefined;
    if (item === marked) return;
    marked?.removeAttribute("aria-current");
    item?.setAttribute("aria-current", "true");
    const isHidden = item && (item.offsetTop < list.scrollTop
      || item.offsetTop + item.offsetHeight > list.scrollTop + list.clientHeight);
    if (isHidden) list.scrollTop = item.offsetTop - list.clientHeight / 3;
  }

  listChapters() {
    const { chapters } = this.film;
    for (const chapter of chapters) {
      const button = make(
        "button",
        { onclick: () => this.watch([chapter]) },
        make("b", { className: chapter.kind, ariaHidden: true }, chapter.sign),
        make("time", {}, chapter.when),
        make("span", {}, chapter.text),
      );
      find("#highlights ol").append(make("li", {}, button));
      const mark = make("i", { className: chapter.kind });
      mark.style.left = `${(100 * this.starts[chapter.outcome]) / this.length}%`;
      find("#marks").append(mark);
    }
    for (const part of ["#highlights", "#previous", "#next"]) find(part).hidden = !chapters.length;
    find("#reel").hidden = chapters.length < 2;
  }

  listen() {
    find("#play").onclick = find("#screen").onclick = () => this.toggle();
    find("#previous").onclick = () => this.skipChapter(-1);
    find("#next").onclick = () => this.skipChapter(1);
    find("#reel").onclick = () => this.watch(this.film.reel.map((at) => this.film.chapters[at]));
    find("#seek").oninput = ({ target }) => this.goTo(this.frameAt(+target.value), +target.value);
    onresize = () => this.fit();
    onhashchange = () => this.followLink();
    const keys = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      "[": () => this.skipChapter(-1),
      "]": () => this.skipChapter(1),
      "-": () => this.changeSpeed(-1),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      Home: () => this.goTo(0),
      End: () => this.goTo(this.last, this.length),
    };
    onkeydown = (event) => {
      const pressesButton = event.key === " " && event.target.matches("button, select");
      if (!keys[event.key] || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    };
  }

  // An address that ends in `#120` rests on entry 120. Return whether there is one.
  followLink() {
    const [, n] = location.hash.match(/^#(\d+)$/) ?? [];
    if (n === undefined) return false;
    this.pause();
    this.goToEntry(+n);
    return true;
  }
}

async function start() {
  find("#problem").hidden = true;
  try {
    const film = await readFilm();
    find("#controls").hidden = find("aside").hidden = false;
    const player = new Player(film);
    if (!player.followLink() && !matchMedia("(prefers-reduced-motion)").matches) player.play();
  } catch (error) {
    const advice = "This file is damaged, or this browser is too old to play it.";
    Object.assign(find("#problem"), { hidden: false, textContent: advice });
    throw error;
  }
}

start();
