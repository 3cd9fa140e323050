// Explorers on the published page: each control picks among frames that were drawn ahead.
document.addEventListener("DOMContentLoaded", () => {
  for (const explorer of document.querySelectorAll(".catlib-explorer")) {
    const { frames, lines } = JSON.parse(explorer.querySelector("script").textContent);
    const image = explorer.querySelector("img");
    const description = image.alt;
    const controls = [...explorer.querySelectorAll("[data-control]")];

    const read = (control) => {
      const input = control.querySelector("input, select");
      const texts = JSON.parse(input.dataset.values);
      let index = input.selectedIndex;
      if (input.type === "checkbox") index = texts.indexOf(input.checked ? "True" : "False");
      if (input.type === "range") {
        index = input.valueAsNumber;
        input.setAttribute("aria-valuetext", texts[index]);
        control.querySelector(".value").textContent = texts[index];
      }
      return { index, words: `${control.dataset.control} ${texts[index]}` };
    };

    const show = () => {
      const setting = controls.map(read);
      const svg = frames[setting.map((s) => s.index).join(",")].map((i) => lines[i]).join("\n");
      image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      image.alt = `${description} Now showing: ${setting.map((s) => s.words).join(", ")}.`;
    };

    for (const input of explorer.querySelectorAll("input, select")) input.disabled = false;
    explorer.addEventListener("input", show);
    window.addEventListener("pageshow", show); // going back, a browser restores the controls
    show();
  }
});
