"use strict";
// The pages work without this. It fetches the panels that were late, and ties source lines to their instructions.
{
  const POLL_MILLISECONDS = 400;
  const every = (selector) => [...document.querySelectorAll(selector)];

  async function fetchLatePanels() {
    while (every("[data-pending]").length) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      let page;
      try {
        page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
      } catch {
        for (const each of every("[data-pending] p")) each.textContent = "The server has stopped.";
        return;
      }
      // With no snapshot in the address, a later one may have come.
      if (page.getElementById("snapshot")?.value !== document.getElementById("snapshot").value) return location.reload();
      for (const late of every("[data-pending]")) {
        const panel = page.getElementById(late.id);
        if (panel?.hasAttribute("data-pending")) continue;
        if (late.hasAttribute("data-main")) return location.reload();
        // If the main panel is now the late one, the page has left out the rest.
        if (panel) late.replaceWith(panel);
        else if (!page.querySelector("[data-pending]")) return location.reload();
      }
    }
  }

  function light(line) {
    for (const each of every(".lit")) each.classList.remove("lit");
    if (line !== undefined) for (const each of every(`[data-line="${line}"]`)) each.classList.add("lit");
  }

  // Brings the other pane to the same line: the source to it, or the code to its next instruction.
  function follow(row) {
    const selector = `.row[data-line="${row.dataset.line}"]`;
    if (row.closest(".source")) {
      const rows = every(`.code ${selector}`);
      const next = rows.find((each) => each.getBoundingClientRect().top > innerHeight) ?? rows[0];
      return next?.scrollIntoView({ block: "center" });
    }
    const line = document.querySelector(`.source ${selector}`);
    const pane = line?.closest(".source");
    pane?.scrollTo({ top: line.offsetTop - pane.clientHeight / 2 });
  }

  document.addEventListener("mouseover", ({ target }) => light(target.closest("[data-line]")?.dataset.line));
  document.addEventListener("click", ({ target }) => {
    const row = target.closest("[data-line]");
    if (row && !target.closest("a") && getSelection().isCollapsed) follow(row);
  });
  document.addEventListener("change", ({ target }) => target.matches("[data-submits]") && target.form.submit());
  document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) target.form?.requestSubmit();
  });
  // A browser that goes back would keep the choice that led away from the page.
  addEventListener("pageshow", () => every("[data-submits]").forEach((each) => each.form.reset()));
  // Inlined functions may come before the function's own lines.
  const opening = document.getElementById("opening");
  opening?.closest(".source").scrollTo({ top: opening.offsetTop - 4 * opening.offsetHeight });
  fetchLatePanels();
}
