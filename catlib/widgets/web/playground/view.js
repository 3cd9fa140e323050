// The playground: cubes and curves side by side, with the controls that the report asks for.

views.playground = (element, send) => {
  const curves = html("div", { class: "curves" });
  const legend = html("div", { class: "legend" });
  const words = html("p", { class: "spoken", role: "status" });
  let parts, series;

  function build(first) {
    const optional = (control, part) => first.controls.includes(control) && part(first, send, element);
    const cubes = first.cubes.map((_, c) => cubePart(first, c, send));
    const sliders = first.sliders.length > 0 && slidersPart(first, send);
    const above = [triesPart(first, send), optional("models", modelsPart)];
    const below = [optional("order", orderPart), optional("leave out", answersPart), optional("python", sharePart)];
    const nodes = (some) => some.filter(Boolean).map(({ node }) => node);
    const board = html(
      "div",
      { class: cubes.length > 1 ? "board two" : "board" },
      html("div", { class: "cubes" }, nodes(cubes)),
      curves,
      nodes([sliders]),
      legend,
    );
    element.append(...nodes(above), board, ...nodes(below), words);
    new ResizeObserver(() => requestAnimationFrame(drawCurves)).observe(curves);
    return [...above, ...cubes, sliders, ...below].filter(Boolean);
  }

  function drawCurves() {
    curves.replaceChildren(chart(series, curves.clientWidth || 340));
  }

  return (report) => {
    parts ??= build(report);
    for (const part of parts) part.draw(report);
    series = seriesOf(report);
    drawCurves();
    legend.replaceChildren(key(series));
    words.textContent = report.words;
  };
};
