"""Puts laid-out boxes on pages, and writes the PDF."""
