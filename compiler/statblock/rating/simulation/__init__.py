"""Seeded fights between a party and one monster or a whole encounter."""
