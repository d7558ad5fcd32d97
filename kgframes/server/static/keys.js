// Shortcuts. Every page works without them.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (key === "Enter" && modified && target.form) {
    target.form.requestSubmit();
  } else if (key === "Escape" && target.form) {
    target.blur();
  } else if (modified || (target.form && !(target.id === "search" && key === "ArrowDown"))) {
    return;
  } else if (key === "/") {
    const search = document.getElementById("search");
    search.focus();
    search.select();
  } else if (key === "ArrowDown" || key === "ArrowUp") {
    // In the list that has the focus, or else into the page's prototypes. Past its ends, the page scrolls.
    const list = target.closest("main ol, main ul, main svg") ?? document.querySelector(".prototypes");
    const links = [...(list?.querySelectorAll("a") ?? [])];
    const next = links[links.indexOf(target) + (key === "ArrowDown" ? 1 : -1)];
    if (!next) return;
    next.focus();
  } else {
    return;
  }
  event.preventDefault();
});
