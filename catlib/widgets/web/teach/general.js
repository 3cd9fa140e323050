// Any other model: each part of its state by name, with what has just changed marked.

const MOST_PARTS = 120;

function generalView(t) {
  const { before, seen } = t;
  const [old, state] = t.learned ? [seen, t.now] : t.beat >= ANSWERS ? [before, seen] : [before, before];
  const differing = (from, to) => Object.keys(to).filter((name) => !same(from[name], to[name]));
  const fresh = differing(old, state);

  /** A part as rows of numbers or words. */
  function rowsOf(part) {
    if (!Array.isArray(part)) return [[part]];
    if (!Array.isArray(part[0])) return [part];
    return part.flatMap(rowsOf);
  }

  function entries(name, head) {
    const [rows, earlier] = [rowsOf(state[name]), name in old ? rowsOf(old[name]) : []];
    const whole = rows.flat().every(Number.isInteger);
    const changes = t.learned && t.changes[name] ? rowsOf(t.changes[name]) : [];
    const places = whole ? 0 : 3;
    const each = (value, i, j) => cell(typeof value === "string" ? value : decimal(value, places), {
      mark: value === earlier[i]?.[j] ? "" : "fresh",
      then: changes[i]?.[j] && bySign(changes[i][j], places),
    });
    const shown = rows.slice(-2 * MOST_ROWS);
    const first = rows.length - shown.length;
    return shown.map((values, i) => html("tr", {},
      head !== undefined && html("th", { scope: "row" }, i ? "" : head),
      values.slice(0, 2 * MOST_ROWS).map((value, j) => each(value, first + i, j))));
  }

  // The entries of a dictionary or a list, such as w[...], go together.
  const family = (name) => name.split("[")[0];
  const names = Object.keys(state);
  const parts = [...new Set(names.map(family))].map((title) => {
    const all = names.filter((name) => family(name) === title);
    if (all.length > MOST_ROWS) all.sort((a, b) => fresh.includes(b) - fresh.includes(a)); // to keep them in sight
    const rows = all.slice(0, MOST_PARTS).flatMap((name) =>
      entries(name, name === title ? undefined : name.slice(title.length)));
    const cut = all.length > MOST_PARTS || all.some((name) => {
      const whole = rowsOf(state[name]);
      return Math.max(whole.length, whole[0].length) > 2 * MOST_ROWS;
    });
    return html("div", { class: "part" },
      html("p", { class: "title" }, html("code", {}, title || "state"), cut && span("count", "in part")),
      html("div", { class: "sheet", role: "group", tabindex: 0, "aria-label": title || "state" },
        html("table", {}, html("tbody", {}, rows))));
  });
  const changed = () => andList([...new Set(fresh.map((name) => family(name) || "its state"))]);
  return {
    panes: parts.length ? parts : note("Its state holds nothing to show yet."),
    sees: () => `Its input x is [${t.x.join(", ")}].`,
    answers: () => fresh.length > 0 && `In answering, it works out ${changed()}.`,
    changes: () => (fresh.length ? `Learning changes ${changed()}, as marked.` : "Nothing in its state changes."),
  };
}
