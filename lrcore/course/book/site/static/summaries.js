// Sphinx cuts a search result's summary from the page's text, where formulas are still LaTeX.
if (typeof Search !== "undefined") {
  const withFormulas = Search.htmlToText;
  Search.htmlToText = (...page) => withFormulas(...page).replace(/\\\(.*?\\\)|\\\[.*?\\\]/gs, "…");
}
