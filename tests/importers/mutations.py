"""Spoils nested data one value at a time."""

from copy import deepcopy

MISSING = object()


def places(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data)
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from places(child, (*path, key))


def with_value(data, path, value):
    holder = copy = deepcopy(data)
    for key in path[:-1]:
        holder = holder[key]
    if value is MISSING:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return copy


def spoiled(data):
    for path in places(data):
        for value in (MISSING, "x", ["x"], {"x": ["x"]}):
            yield with_value(data, path, value)
