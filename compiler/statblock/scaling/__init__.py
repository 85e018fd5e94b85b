"""Rewrites a monster's source for another challenge rating, and checks it with the estimate."""
