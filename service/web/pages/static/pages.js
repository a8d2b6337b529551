// What every page does better with a script. Each form and link also works without it.

import "./forms.js";
import { all, request, showLocalTimes } from "./requests.js";

// A browser's chooser replaces what was chosen before, so each field's files are remembered.
const chosen = new WeakMap();

function setFiles(input, files) {
  const list = new DataTransfer();
  for (const file of files) list.items.add(file);
  input.files = list.files;
  chosen.set(input, files);
  const output = input.parentElement.querySelector("output");
  output.replaceChildren(
    ...files.map((file) => {
      const line = Object.assign(document.createElement("span"), { textContent: file.name });
      const remove = Object.assign(document.createElement("button"), { type: "button" });
      remove.ariaLabel = `${output.dataset.remove}: ${file.name}`;
      remove.addEventListener("click", (event) => {
        event.preventDefault();
        setFiles(input, files.filter((other) => other !== file));
        input.focus();
      });
      line.append(remove);
      return line;
    }),
  );
}

function addFiles(input) {
  const files = [...(chosen.get(input) ?? []), ...input.files];
  const distinct = new Map(files.map((file) => [`${file.size} ${file.name}`, file]));
  setFiles(input, input.multiple ? [...distinct.values()] : files.slice(-1));
}

// The input covers its zone, so the browser itself takes what is dropped there.
for (const name of ["change", "dragenter", "dragleave", "drop"]) {
  document.addEventListener(name, ({ target }) => {
    if (!target.matches?.(".drop input")) return;
    target.classList.toggle("over", name === "dragenter");
    if (name === "change") addFiles(target);
  });
}

// Also after the Back button, which restores a page as it was left.
addEventListener("pageshow", () => all(".drop input").forEach(addFiles));

document.addEventListener("click", (event) => {
  for (const menu of all(".menu[open]")) {
    if (!menu.firstElementChild.contains(event.target)) menu.open = false;
  }
});

// Ahead of the review page's own Esc, which would move the focus elsewhere.
addEventListener(
  "keydown",
  (event) => {
    const menu = document.querySelector(".menu[open]");
    if (event.key !== "Escape" || !menu) return;
    event.stopPropagation();
    menu.open = false;
    menu.firstElementChild.focus();
  },
  { capture: true },
);

for (const step of all("[data-output]")) {
  step.addEventListener("toggle", async () => {
    if (!step.open) return;
    step.querySelector("pre").textContent = await request(step.dataset.output).then(
      (trace) => JSON.stringify(JSON.parse(trace).output, null, 2),
      (error) => error.message,
    );
  });
}

showLocalTimes(document);
