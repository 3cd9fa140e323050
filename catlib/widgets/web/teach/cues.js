// The configural-cue model and DALR: the card's cues, lit among all the others.

const MOST_CUES = 64;

function cuesOf(t) {
  const { "cues[dimensions]": dimensions, "cues[values]": values, "cues[sets]": sets } = t.seen;
  const name = (i) => t.describe(t.axes.map((_, m) => values[i][dimensions[i].indexOf(m)] ?? null));
  const lit = indices(sets).filter((i) => t.seen.active[i]);
  return { name, sets, lit, size: (i) => new Set(dimensions[i]).size };
}

/** Every cue, with those over the same dimensions side by side. `gauge(i)` goes beneath a name. */
function board(t, cues, gauge, isLinked = () => false) {
  if (cues.sets.length > MOST_CUES) return note(`There are ${cues.sets.length}, too many to draw.`);
  const each = (i) => {
    const state = t.beat !== WAITING && t.seen.active[i] ? "on" : isLinked(i) ? "linked" : "";
    return html("span", { class: `cue ${state}` }, span("", cues.name(i)), gauge(i));
  };
  return html("div", { class: "board" }, [...new Set(cues.sets)].map((set) => {
    const members = indices(cues.sets).filter((i) => cues.sets[i] === set);
    return html("div", { class: `set size-${cues.size(members[0])}` }, members.map(each));
  }));
}

function weightsTable(t, cues) {
  const rows = cues.lit.map((i) => (t.beat === WAITING
    ? row("", t.names.map(() => cell("")))
    : row(cues.name(i), indices(t.names).map((k) => weightCell(t, k, i)))));
  return table("Cues", ["cue", ...t.names.map((name) => [letter("w"), ` to ${name}`])], rows, totals(t));
}

function cueWords(t, cues) {
  const known = cues.lit.filter((i) => t.seen.weights.some((each) => each[i]));
  const which = known.length <= 3 ? `: ${andList(known.map((i) => `“${cues.name(i)}”`))}` : "";
  return {
    sees: () => `That lights ${cues.lit.length} of its ${cues.sets.length} cues. ${known.length
      ? `It has learned something about ${known.length} of them${which}.`
      : "It has learned nothing about any of them."}`,
    answers: () => "The lit cues’ weights add up to "
      + `${andList(t.seen.outputs.map((o, k) => `${decimal(o)} for “${t.names[k]}”`))}.`,
  };
}

function cuesView(t) {
  const cues = cuesOf(t);
  const scale = Math.max(largest(t.now.weights), 0.15);
  const gauge = (i) => span("gauge", t.now.weights.map((each, k) => html("i", {
    title: `${decimal(each[i])} to ${t.names[k]}`,
    class: `${t.hue(k)} ${each[i] < 0 ? "negative" : ""}`,
    style: `width: ${percent(Math.abs(each[i]) / scale / 2)}`,
  })));
  return {
    panes: [
      pane("Its cues, with a bar for each weight", board(t, cues, gauge)),
      pane("The lit cues add up their weights", weightsTable(t, cues)),
    ],
    ...cueWords(t, cues),
    changes: () => "The error, target (1 for that label, otherwise 0) minus output, is "
      + `${andList(t.now.errors.map((e, k) => `${signed(e)} at “${t.names[k]}”`))}. `
      + "Each lit cue’s weight moves by its rate times that error, and no other moves at all.",
    working: {
      answers: () => choiceEquation(t),
      changes() {
        const [k, i] = [t.told, cues.lit[greatest(cues.lit.map((each) => t.seen.rates[each]))]];
        return equation(`“${cues.name(i)}”, to ${t.names[k]}`, maths("Δw"), maths("λ e"),
          `${brief(t.seen.rates[i])} × ${term(t.now.errors[k])}`, signed(t.changes.weights?.[k][i] ?? 0));
      },
    },
  };
}

function dalrView(t) {
  const cues = cuesOf(t);
  const k = t.told ?? t.lead;
  const { rates } = t.now;
  const moved = (i) => (t.learned && t.changes.rates?.[k][i]) || 0;
  const i = cues.lit[greatest(cues.lit.map((each) => Math.abs(moved(each))))]; // the cue to follow
  const gauge = (i) => html("span", {
    class: `rate ${signOf(moved(i))}`,
    style: `--share: ${percent(rates[k][i] / Math.max(largest(rates[k]), 0.2))}`,
  }, decimal(rates[k][i]));
  const becomes = (part, i) => cell(decimal(t.seen[part][k][i], 4), {
    then: t.changes[part]?.[k][i] && span(signOf(t.changes[part][k][i]), `→ ${decimal(t.now[part][k][i], 4)}`),
  });
  const heads = ["cue", ["error ", letter("e")], ["trace ", letter("u")], ["rate ", letter("λ")], ["weight ", letter("w")]];
  const changes = () => table("Changes", heads, cues.lit.map((i) => row(cues.name(i), [
    cell(bySign(t.now.errors[k])), ["traces", "rates", "weights"].map((part) => becomes(part, i)),
  ])));
  return {
    panes: [
      pane(["Its cues, with each one’s rate of learning ", chip(t, k)], board(t, cues, gauge, moved)),
      t.learned
        ? pane(["What each lit cue learns about ", chip(t, k)], changes(),
          note("A trace is how a weight has lately moved. An error of the same sign raises the rate, and one against it lowers it."))
        : pane("The lit cues add up their weights", weightsTable(t, cues)),
    ],
    ...cueWords(t, cues),
    changes() {
      const error = `The error there is ${signed(t.now.errors[k])}`;
      if (!moved(i)) return `${error}. No rate changes, and each lit cue’s weight and trace move by rate × error.`;
      const agrees = t.now.errors[k] * t.seen.traces[k][i] > 0;
      const linked = indices(cues.sets).filter((j) => j !== i && cues.sets[j] === cues.sets[i] && moved(j));
      const others = linked.length === 1 ? `does that of “${cues.name(linked[0])}”` : `do those of ${linked.length} other cues`;
      return `${error}, which ${agrees ? "agrees" : "disagrees"} with the trace of “${cues.name(i)}”. That cue’s rate `
        + `${moved(i) > 0 ? "rises" : "falls"} from ${decimal(t.seen.rates[k][i])} to ${decimal(rates[k][i])}`
        + `${linked.length ? `, and so ${others}: cues on the same dimensions are linked` : ""}.`;
    },
    working: {
      answers: () => choiceEquation(t),
      changes() {
        const [e, u, rate] = [t.now.errors[k], t.seen.traces[k][i], decimal(t.seen.rates[k][i], 4)];
        return [
          t.model === "DALR" && equation(`“${cues.name(i)}”`, ["new ", letter("λ")], maths("λ exp(θ e u / √λ)"),
            `${rate} × exp(${brief(t.seen.meta_rates[i])} × ${term(e)} × ${term(u, 4)} / √${rate})`, decimal(rates[k][i], 4)),
          equation("Its weight", maths("Δw"), maths("λ e"), `${decimal(rates[k][i], 4)} × ${term(e)}`,
            signed(t.changes.weights?.[k][i] ?? 0, 4)),
        ];
      },
    },
  };
}
