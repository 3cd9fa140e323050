// Browsers will not start JupyterLite from a file, so say what to do instead of opening a blank page.
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-needs-server]");
  if (link && location.protocol === "file:") {
    event.preventDefault();
    link.parentElement.querySelector("[role=status]").textContent =
      "This needs a web server. In the book's folder, run “python -m http.server -d _build/html” " +
      "and open http://localhost:8000.";
  }
});
