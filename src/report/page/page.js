// A formula's LaTeX is its element's text, which stays in place if KaTeX cannot read it.
for (const element of document.querySelectorAll(".math")) {
  const size = element.classList.contains("line") ? "\\displaystyle " : "";
  katex.render(size + element.textContent, element, { throwOnError: false, strict: false });
}
