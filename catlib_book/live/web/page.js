// The live cells of one page, and what they have in common.

class LivePage {
  python = new Python();

  constructor({ items }) {
    this.voice = make("p", { className: "live-voice", role: "status" });
    this.strays = make("aside", { className: "live-strays", ariaLabel: "Edits with no cell" });
    this.words = make("span");
    this.update = liveButton("Update all", () => this.#updateAll());
    this.stop = liveButton("Stop", () => this.stopPython());
    const parts = [this.words, this.update, this.stop];
    this.notice = make("aside", { className: "live-notice", ariaLabel: "Your edits" }, ...parts);
    document.getElementById("live-page").after(this.notice, this.voice);
    document.querySelector("article h1").after(this.strays);

    this.items = items.map((data) => new (data.kind === "number" ? LiveNumber : LiveCell)(this, data));
    this.cells = this.items.filter((item) => item instanceof LiveCell);
    this.refresh();
    bookWork.watch(() => this.#restore());
  }

  /** The cells above an item and then the item, as Python takes them. */
  upTo(last) {
    const above = this.items.slice(0, this.items.indexOf(last));
    const counts = (item) => item.kind === "cell" || item.edited;
    return [...above.filter(counts), last].map(({ id, code, writes, edited, stopped, kind }) => {
      return { id, code, writes, edited: edited && !stopped, private: kind === "work" };
    });
  }

  /** The cell that is stopped is not run again for another's sake, unless its names are needed. */
  stopPython() {
    for (const cell of this.cells) cell.stopped ||= cell.id === this.python.running;
    this.python.stop();
  }

  announce(words) {
    this.voice.textContent = words;
  }

  /** Mark what the edits have outdated. */
  refresh() {
    editsBehind(this.items).forEach((basis, index) => this.items[index].rest(basis));
    this.#showStrays();
    const outdated = this.items.filter((item) => item.outdated && !item.edited).length;
    const unsaved = this.cells.some((cell) => cell.unsaved);
    const words = [
      unsaved && "This browser is not saving your edits. Copy them before you leave the page.",
      this.updating ?? (outdated && `Your edits have outdated ${catbook.counted(outdated, "other result")}.`),
      this.problem,
    ].filter(Boolean);
    if (unsaved && !this.warned) this.announce((this.warned = words[0]));
    this.words.textContent = words.join(" ");
    this.notice.hidden = !words.length;
    this.update.hidden = !outdated || Boolean(this.updating);
    this.stop.hidden = !this.updating;
    this.problem = undefined;
  }

  async updateNumbersAtHand() {
    try {
      for (const item of this.items) {
        if (item.kind === "number" && item.outdated) await item.update({ atHand: true });
      }
    } catch {} // stopped, which leaves them marked
  }

  async #updateAll() {
    const progress = (words) => (this.words.textContent = this.updating = `Updating. ${words}`);
    progress("");
    this.refresh();
    this.stop.focus();
    try {
      for (const item of this.items) if (item.outdated) await item.update({ progress });
      this.announce("The results are up to date. The words around them are still the book's.");
    } catch (error) {
      this.announce((this.problem = error.message));
    }
    this.updating = undefined;
    this.refresh();
  }

  #restore() {
    for (const cell of this.cells) cell.restore();
    this.refresh();
  }

  /** An edit outlives its cell, for the reader to copy or discard. */
  #showStrays() {
    const isStray = ({ id }) => id.startsWith("code-") && !this.cells.some((cell) => cell.entry === id);
    const strays = bookWork.all(catbook.page).filter(isStray);
    if (JSON.stringify(strays) === this.shownStrays) return;
    this.shownStrays = JSON.stringify(strays);
    this.strays.hidden = !strays.length;
    const why =
      "You wrote this code in a cell that the book has since changed, or that you also changed " +
      "in another tab or browser. It is kept here until you discard it.";
    const discard = (stray) => confirm("Discard this code?") && (bookWork.discard(stray), this.refresh());
    const boxes = strays.flatMap((stray) => [
      make("pre", { tabIndex: 0 }, stray.text),
      liveButton("Discard", () => discard(stray)),
    ]);
    this.strays.replaceChildren(make("p", {}, why), ...boxes);
  }
}

const livePage = new LivePage(JSON.parse(document.getElementById("live-page").textContent));
