"""From a monster's entries to the moves that it can make."""
