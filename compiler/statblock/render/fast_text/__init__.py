"""Sets a block of plain text without laying it out, some thirty times faster than WeasyPrint.

WeasyPrint lays out one specimen block for each look. Its fonts, indents, gaps and ornaments are the
stencil, so the CSS stays the only description of how a block looks. Whatever the specimen does not
show (tags, tables, bullets, other scripts, a user's theme) is left to WeasyPrint.
"""
