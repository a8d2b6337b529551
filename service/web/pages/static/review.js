// The review page: choose a claim, filter the marks, and move between them by keyboard.

import { all, complain, fragment } from "./requests.js";

const paper = document.querySelector(".paper");
const pane = document.querySelector(".evidence");
const panel = pane.querySelector(".panel");
const marks = all(".claim", paper);
const filters = all(".filter input");
// Kept as they were left, so that half-written feedback survives a look at another claim.
const panels = new Map(all(".about", panel).map((about) => [about.dataset.claim, about]));
let current = marks.find((mark) => mark.hasAttribute("aria-current"));

const isShown = (mark) => !mark.classList.contains("muted");

const chosenKind = () => filters.find((input) => input.checked)?.value ?? "";

/** The address holds the claim and the filter, so that Back and Reload return to both. */
function remember() {
  const query = new URLSearchParams();
  if (pane.classList.contains("asked")) query.set("claim", current.dataset.opens);
  if (chosenKind()) query.set("show", chosenKind());
  history.replaceState(null, "", `?${query}`);
}

/** `keeper` is a control that the reader will want to press again. */
async function choose(mark, keeper = mark) {
  current?.removeAttribute("aria-current");
  current = mark;
  const number = mark.dataset.opens;
  pane.classList.add("asked");
  remember();
  showPlace();
  keeper.focus({ preventScroll: true });
  mark.scrollIntoView({ block: "nearest", inline: "nearest" });
  // Another claim's evidence must never pass for this one's.
  panel.setAttribute("aria-busy", "true");
  try {
    if (!panels.has(number)) {
      panels.set(number, (await fragment(pane.dataset.claims + number)).firstElementChild);
    }
    if (mark === current) showPanel([panels.get(number)], "");
  } catch (error) {
    if (mark === current) showPanel([], error.message);
  }
}

function showPanel(content, problem) {
  const name = panel.querySelector("[name=reviewer]")?.value ?? "";
  panel.replaceChildren(...content);
  for (const field of all("[name=reviewer]", panel)) field.value ||= name;
  panel.removeAttribute("aria-busy");
  panel.scrollTop = 0;
  complain(pane, problem);
  revealCells();
}

/** A wide table scrolls sideways until its marked cell shows. */
function revealCells() {
  for (const table of all(".filed", panel)) {
    const cell = table.querySelector("mark")?.getBoundingClientRect();
    if (cell) table.scrollLeft += Math.max(0, cell.right + 24 - table.getBoundingClientRect().right);
  }
}

function showPlace() {
  current?.setAttribute("aria-current", "true");
  for (const words of all("[data-argues]", paper)) {
    words.classList.toggle("lit", words.dataset.argues.split(" ").includes(current?.dataset.opens));
  }
  const shown = marks.filter(isShown);
  const place = shown.indexOf(current) + 1 || "–";
  pane.querySelector("output").textContent = `${place} / ${shown.length}`;
}

function step(direction, keeper) {
  const order = direction > 0 ? marks : [...marks].reverse();
  const next = [...order.slice(order.indexOf(current) + 1), ...order].find(isShown);
  if (next) choose(next, keeper);
}

function applyFilter() {
  const kind = chosenKind();
  for (const mark of marks) mark.classList.toggle("muted", kind !== "" && mark.dataset.kind !== kind);
  showPlace();
}

function filterBy(input, keeper) {
  input.checked = true;
  applyFilter();
  const first = input.value && marks.find(isShown);
  if (first) choose(first, keeper);
  else remember();
}

function openFeedback() {
  const form = panel.querySelector(".answers details");
  if (!form) return;
  pane.classList.add("asked");
  form.open = true;
  form.querySelector("[type=radio]").focus();
  form.scrollIntoView({ block: "nearest" });
}

function close() {
  pane.classList.remove("asked");
  current?.focus({ preventScroll: true });
}

function actionFor(key, focused) {
  const onAMark = marks.includes(focused);
  const options = focused.closest(".options");
  const option = options && all("input", options)[Number(key) - 1];
  if (option) return () => option.click();
  const filter = !options && filters[Number(key) - 1];
  if (filter) return () => filterBy(filter);
  if (key === "j" || (onAMark && key === "ArrowRight")) return () => step(1);
  if (key === "k" || (onAMark && key === "ArrowLeft")) return () => step(-1);
  if (key === "f") return openFeedback;
  if (key === "e") return () => panel.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "Escape") return close();
  if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) return;
  const action = actionFor(event.key, event.target);
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const control = event.target.closest("[data-opens], [data-step], .close");
  if (!control) return;
  event.preventDefault();
  if (control.dataset.opens) choose(document.getElementById(`claim-${control.dataset.opens}`));
  else if (control.dataset.step) step(Number(control.dataset.step), control);
  else close();
});

// Not on `change`: choosing a filter once more also goes to its first claim.
for (const input of filters) input.addEventListener("click", () => filterBy(input, input));

applyFilter();
revealCells();
if (pane.classList.contains("asked")) current.scrollIntoView({ block: "nearest" });
