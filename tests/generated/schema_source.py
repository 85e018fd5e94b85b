"""Generates the JSON Schemas from the model, with its docstrings as the descriptions."""

import ast
import inspect
import json
from itertools import pairwise

import msgspec

from statblock.model.base import Value
from statblock.model.monster import Monster
from statblock.model.vocabulary import ABILITIES


def schema_text(model=Monster):
    definitions = msgspec.json.schema(model)["$defs"]
    classes = {each.__name__: each for each in descendants(Value) if ".model." in each.__module__}
    for name, definition in definitions.items():
        definition["description"] = " ".join(definition["description"].split())
        for field, description in dict(field_descriptions(classes[name])).items():
            definition["properties"][field] = {
                "description": description,
                **definition["properties"][field],
            }
    monster = definitions["Monster"]
    scores = monster["properties"]["abilities"]
    monster["properties"]["abilities"] = {
        "description": scores["description"],
        "type": "object",
        "properties": {
            ability: {"description": f"The {name} score.", **scores["additionalProperties"]}
            for ability, name in ABILITIES.items()
        },
        "required": list(ABILITIES),
        "additionalProperties": False,
    }
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= definitions.pop(model.__name__)
    schema["$defs"] = dict(sorted(definitions.items()))
    text = json.dumps(without_unions(schema), indent=2, ensure_ascii=False) + "\n"
    return text.replace(f'"#/$defs/{model.__name__}"', '"#"')


def descendants(model):
    for each in model.__subclasses__():
        yield each
        yield from descendants(each)


def field_descriptions(model):
    if model.__base__ is not Value:
        yield from field_descriptions(model.__base__)
    body = ast.parse(inspect.getsource(model)).body[0].body
    for field, below in pairwise(body):
        if isinstance(field, ast.AnnAssign):
            yield field.target.id, " ".join(below.value.value.split())


def without_unions(schema):
    """An optional value becomes one schema that also takes null.

    A validator can then say what is wrong with it, instead of "fits none of these".
    """
    if isinstance(schema, list):
        return [without_unions(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "anyOf" in schema:
        schema = dict(schema)
        (value,) = (each for each in schema.pop("anyOf") if each != {"type": "null"})
        if "$ref" in value:
            # An object is left out, never null.
            schema = {**schema, **value}
            schema.pop("default", None)
        elif "enum" in value:
            schema = {**schema, **value, "enum": [*value["enum"], None]}
            schema.pop("type", None)
        else:
            schema = {**schema, **value, "type": [value["type"], "null"]}
    return {key: without_unions(value) for key, value in schema.items()}
