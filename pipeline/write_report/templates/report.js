"use strict";
const COLUMNS = ["run", "reviewer", "claim", "score", "answer", "verdict", "note", "fit", "best", "worst", "comment",
  "strike", "merge", "rename", "add", "restore"];
const answers = document.getElementById("answers");

function csvCell(text = "") {
  // A spreadsheet would run a cell that starts like a formula.
  return '"' + text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""') + '"';
}

function download() {
  const rows = [COLUMNS];
  for (const fields of document.querySelectorAll("fieldset")) {
    const filled = [...fields.querySelectorAll("input")].filter(
      (input) => (input.type === "radio" ? input.checked : input.value.trim()),
    );
    if (!filled.length) continue;
    const row = { run: answers.dataset.run, reviewer: answers.reviewer.value, claim: fields.dataset.claim };
    for (const input of filled) row[input.name.split("-")[0]] = input.value;
    rows.push(COLUMNS.map((column) => row[column]));
  }
  const text = "\ufeff" + rows.map((row) => row.map(csvCell).join(",") + "\r\n").join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = "feedback.csv";
  link.click();
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter) download();
});
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

document.addEventListener("click", (event) => unfold(event.target.closest('a[href^="#"]')?.hash ?? ""));
unfold(location.hash);
