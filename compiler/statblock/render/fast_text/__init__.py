"""Lays out the templates' HTML with the theme's CSS, some thirty times faster than WeasyPrint.

It knows a strict list of elements, selectors, properties and values, and declines a box that has
any other. WeasyPrint then sets that box, and is the reference for all that is set here.

The stages: `markup` reads elements, `cascade` styles them, `boxes` makes boxes, `blocks` and
`inline` place those, and `cutting` and `painting` make slices of them.
"""
