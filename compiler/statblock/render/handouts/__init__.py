"""Composes a handout's PDF from laid-out boxes.

`boxes` lays them out, `flow` fills columns with them, `arranging` chooses among the ways to do
that, and `drawing` writes the pages. `encounters` does the first and the third for an encounter,
and `map_pages` draws its map alone.
"""
