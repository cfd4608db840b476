regretcheck_module(report USES ledger sweep)
regretcheck_embed(regretcheck_report page_files ${CMAKE_CURRENT_SOURCE_DIR}/page page.css page.js)
set(REGRETCHECK_KATEX_DIR /usr/share/javascript/katex CACHE PATH "Where `report` finds KaTeX when it runs")
target_compile_definitions(regretcheck_report PRIVATE KATEX_DIR="${REGRETCHECK_KATEX_DIR}")
