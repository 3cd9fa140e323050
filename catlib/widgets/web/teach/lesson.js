// The layout that every model shares, and what its controls do.

const BEATS = ["It sees", "It answers", "It changes"];
const UNFOLDING = 900; // milliseconds between the beats of a card dealt by hand
const LONGEST_PLAY = 300; // moves, after which Play stops by itself

/**
 * Each gives its `panes`; what to say at each beat, as `sees`, `answers` and `changes`; and under
 * the same names in `working`, any equations with this trial's numbers in them.
 */
const INSIDES = {
  context: contextView,
  cues: cuesView,
  alcove: alcoveView,
  dalr: dalrView,
  rational: rationalView,
  backprop: backpropView,
  tester: testerView,
  general: generalView,
};

/** The answer that is reported: the likeliest, or with two categories always the same one. */
const reported = (t, chances) => (chances.length === 2 ? t.lead : greatest(chances));

function heading(t) {
  const settings = Object.entries(t.meanings).map(([symbol, name]) => span("",
    name.replaceAll("_", " "), symbol !== name && [" ", letter(symbol[0], symbol.slice(1))], ` = ${t.setting(symbol)}`));
  return html("p", { class: "heading" }, html("b", {}, t.model), settings);
}

function deck(t) {
  const answers = t.learned ? t.answers : t.answersBefore;
  const each = (values, i) => {
    const [label, k] = [t.labels[i], reported(t, answers[i])];
    const says = `says ${t.names[k]} with probability ${fixed(answers[i][k])}`;
    return control("deal", [
      span("top", span("number", i + 1), label >= 0 && chip(t, label)),
      t.picture(values),
      shares(t, answers[i]),
      span("chance", t.names.length > 2 && `${t.names[k]} `, fixed(answers[i][k])),
    ], {
      "data-value": i,
      "aria-current": t.beat !== WAITING && i === t.card && "true",
      "aria-label": `Deal card ${i + 1}, ${t.describe(values)}, ${t.names[label] ?? "no label"}. It ${says}`,
    });
  };
  const wordy = t.names.some((name) => name.length > 3) || t.picture(t.x).querySelector("ul");
  return html("div", { class: wordy ? "deck wordy" : "deck", role: "group", "aria-label": "Cards" }, t.cards.map(each));
}

function telling(t, tell) {
  const choices = [["own", "its label"], ...t.names.entries(), ["none", "nothing"]];
  return html("div", { class: "telling", role: "group", "aria-label": "What to tell it" },
    span("note", "Tell it"),
    choices.map(([value, words]) =>
      control("tell", words, { "data-value": value, "aria-pressed": String(String(value) === tell) })));
}

function beats(t) {
  const k = greatest(t.said);
  const shown = [
    () => tile(t, t.x),
    () => (isGuess(t) ? "a guess" : [chip(t, k), ` ${fixed(t.said[k])}`]),
    () => (t.told === null ? "told nothing" : ["told ", chip(t, t.told)]),
  ];
  return html("div", { class: "beats", role: "group", "aria-label": "The beats of a trial" },
    BEATS.map((words, i) => control("beat", [
      span("name", words), span("gist", t.beat > i && shown[i]()),
    ], {
      "data-value": i + 1,
      "aria-current": t.beat === i + 1 && "step",
      "aria-disabled": t.beat === WAITING && "true",
    })));
}

const isGuess = (t) => Math.max(...t.said) - Math.min(...t.said) < 1e-9;

function sentence(t, view) {
  const [k, dealt] = [greatest(t.said), `card ${t.card + 1} (${t.describe(t.x)})`];
  const answer = isGuess(t)
    ? "It can only guess."
    : `It says “${t.names[k]}” with probability ${decimal(t.said[k])}.`;
  const words = [
    () => ["This learner has seen nothing yet. Choose a card to deal it, or press Step."],
    () => [`It sees ${dealt}.`, view.sees()],
    () => [t.dragged && `Asked about ${dealt}:`, view.answers(), answer],
    () => (t.learned
      ? [`It is told “${t.names[t.told]}”.`, view.changes()]
      : ["It is told nothing, so it learns nothing."]),
  ][t.beat]();
  return html("p", { class: "sentence", role: "status" }, words.filter(Boolean).join(" "));
}

function errorsSoFar(t) {
  const early = t.told !== null && t.beat < CHANGES; // the trial in view has not had its label yet
  const errors = early && t.trialsPerBar === 1 ? t.errors.slice(0, -1) : t.errors;
  const count = several(t.trials - early, "trial");
  const each = t.trialsPerBar === 1 ? "on each trial" : `averaged over every ${t.trialsPerBar} trials`;
  const latest = errors.slice(-8).map((error) => fixed(error)).join(", ") || "none";
  return html("div", { class: "errors" },
    html("p", { class: "title" }, `Its chance of an error, ${each}`, span("count", count)),
    html("div", { class: "plot-of-errors", role: "img", "aria-label": `The latest: ${latest}` },
      span("scale", span("", "1"), span("", "0")),
      span("bars", errors.map((error) =>
        html("i", { style: `height: ${percent(error)}`, title: fixed(error) })))));
}

function layout(t, { tell, playing, chosen }) {
  const view = INSIDES[t.view](t, chosen);
  const working = [null, "sees", "answers", t.learned && "changes"][t.beat];
  const fresh = { "aria-disabled": t.moves === 0 && "true" };
  const under = t.names.length === 2 ? `probability of saying “${t.names[t.lead]}”` : "likeliest answer";
  return [
    heading(t),
    deck(t),
    note(`Choose a card to deal it. Under each is the learner’s ${under}.`),
    html("div", { class: "toolbar" },
      telling(t, tell),
      html("div", { class: "transport" },
        control("step", "Step", { class: "primary" }),
        control("play", playing ? "Pause" : "Play"),
        control("undo", "Undo", fresh),
        control("reset", "Reset", fresh))),
    html("div", { class: "trial" },
      beats(t),
      sentence(t, view),
      html("div", { class: `inside ${t.view}`, "data-beat": t.beat }, view.panes),
      view.working && html("div", { class: "working" }, view.working[working]?.())),
    errorsSoFar(t),
  ];
}

views.teach = (element, send) => {
  const ui = { tell: "own", playing: null, chosen: null };
  let [report, pictures, beat, timer, drags] = [null, [], WAITING, null, 0];
  let queue = Promise.resolve(); // a press waits for those before it, since it depends on their beat

  function show(next = beat) {
    beat = report.moves ? next : WAITING;
    patch(element, layout(trialAt(report, beat, pictures), ui), drags > 0);
    element.querySelector(".sentence").ariaLive = ui.playing ? "off" : "polite";
  }

  function stop() {
    clearTimeout(timer);
    ui.playing = null;
  }

  function feedback() {
    if (ui.tell === "own") return {};
    return ui.tell === "none" ? { learn: false } : { label: report.categories[ui.tell] };
  }

  async function make(move, from) {
    const made = await send(move);
    show(made ? from ?? (report.dragged ? ANSWERS : CHANGES) : beat);
    return made;
  }

  function unfold() {
    clearTimeout(timer);
    if (beat < CHANGES) timer = setTimeout(() => (show(beat + 1), unfold()), UNFOLDING);
  }

  /** Whole trials, faster and faster, and in the end several to a move. */
  async function play(run, moves = 0) {
    const times = Math.min(Math.floor(moves / 16), 16);
    const made = await make({ do: "step", ...feedback(), ...(times > 1 && { times }) });
    if (ui.playing !== run) return;
    if (made && moves < LONGEST_PLAY && element.isConnected) {
      timer = setTimeout(play, Math.max(700 * 0.9 ** moves, 80), run, moves + 1);
    } else {
      stop();
      show();
    }
  }

  async function set(move) {
    stop();
    drags += 1;
    const made = await send({ do: "set", ...move, drag: JSON.stringify([move.part, move.at]) });
    drags -= 1;
    if (made || !drags) show(made ? ANSWERS : beat);
  }

  const actions = {
    step() {
      const midway = beat !== WAITING && beat < CHANGES && !report.dragged;
      return midway ? show(beat + 1) : make({ do: "step", ...feedback() }, SEES);
    },
    async deal(value) {
      // The card that Step would deal is in the recording, and so needs no Python.
      const move = +value === report.next ? { do: "step" } : { do: "show", card: +value + 1 };
      if (await make({ ...move, ...feedback() }, SEES)) unfold();
    },
    play(_, wasPlaying) {
      if (!wasPlaying) play((ui.playing = {}));
      show();
    },
    undo: () => make({ do: "undo" }),
    reset: () => make({ do: "reset" }),
    beat: (value) => show(+value),
  };

  element.addEventListener("click", ({ target }) => {
    const { do: action, value } = target.closest("[data-do]")?.dataset ?? {};
    if (action === "choose") {
      ui.chosen = JSON.parse(value);
      show();
      element.querySelector("[data-set]").focus({ preventScroll: true });
    } else if (action) {
      queue = queue.catch(reportError).then(() => {
        if (action === "tell") return (ui.tell = value), show();
        const wasPlaying = ui.playing;
        stop();
        return actions[action](value, wasPlaying);
      });
    }
  });

  element.addEventListener("input", ({ target }) =>
    set({ ...JSON.parse(target.dataset.set), value: target.valueAsNumber }));

  // A weight's line is dragged to the right to raise it. A finger that goes up or down is scrolling.
  element.addEventListener("pointerdown", (down) => {
    const wire = down.target.closest("[data-weight]");
    if (!wire) return;
    const { weight, ...which } = JSON.parse(wire.dataset.weight);
    ui.chosen = which;
    show();
    wire.setPointerCapture(down.pointerId);
    let begun = false;
    wire.onpointermove = ({ clientX, clientY }) => {
      const across = clientX - down.clientX;
      begun ||= Math.abs(across) > 3 + Math.abs(clientY - down.clientY);
      if (begun) set({ ...which, value: Math.round(10 * weight + across) / 10 });
    };
    wire.onlostpointercapture = () => (wire.onpointermove = null);
  });

  // Whoever sent a move shows its report, since only they know the beat.
  return (next) => {
    const first = !report;
    report = next;
    if (next.pictures.length) pictures = next.pictures;
    if (first) show(CHANGES);
  };
};
