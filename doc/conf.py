# SPDX-License-Identifier: MIT
"""Builds the manual on its own: sphinx-build doc build/manual"""

project: str = "cran"
author: str = "The cran maintainers"
root_doc: str = "cran"
html_theme: str = "classic"
