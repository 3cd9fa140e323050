// Anything that scrolls sideways, such as a wide table on a phone, can be reached by keyboard.
function markScrollers() {
  for (const box of document.querySelectorAll("article :is(pre, .math, .text_html, div:has(> table))")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
window.addEventListener("load", () => {
  const watcher = new ResizeObserver(markScrollers);
  for (const article of document.querySelectorAll("article")) watcher.observe(article);
});

// A printed page cannot be clicked, so results that wait to be revealed are opened.
window.addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("article details")) folded.open = true;
});
