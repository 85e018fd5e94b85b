"""How hard a monster is, and whether its parts are worth attacking."""
