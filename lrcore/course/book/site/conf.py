"""Sphinx's settings for the book."""

import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

project = html_title = "Logistic regression"
extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
nb_execution_mode = "off"
smartquotes = False  # the text is shown as in the notebooks

html_theme = "furo"
html_theme_options: dict[str, Any] = {"top_of_page_buttons": []}
pygments_style, pygments_dark_style = "a11y-light", "a11y-dark"
html_static_path = ["static"]
html_css_files = ["book.css"]
html_js_files = [(name, {"defer": "defer"}) for name in ("figures.js", "summaries.js")]
html_favicon = "static/icon.svg"
html_copy_source = html_show_copyright = html_use_index = False

mathjax_path = "mathjax/tex-chtml-full.js"
mathjax3_config = {
    "options": {"enableMenu": False},  # some of its entries load code from another host
    "tex": {"packages": {"[-]": ["noundefined", "noerrors"]}},  # a bad formula shows as an error
}


def copy_mathjax(app: Any) -> None:
    """Give the site its own MathJax, with the fonts and the licence."""
    bundled = Path(str(files("mathjax"))) / "static/mathjax"
    script, fonts = Path(app.outdir, "_static", mathjax_path), "output/chtml/fonts"
    shutil.copytree(bundled / "es5" / fonts, script.parent / fonts)
    shutil.copy(bundled / "es5" / script.name, script)
    shutil.copy(bundled / "LICENSE", script.parent)


def setup(app: Any) -> None:
    app.setup_extension("sphinx.ext.githubpages")  # so that no host hides the `_static` folder
    app.connect("builder-inited", copy_mathjax)
