"""Lays out HTML and CSS as pages, or boxes for the composer. Only this knows WeasyPrint."""
