"""The Python API of docs/api.md. A question is an expression."""

import inspect

import hexlife


def answer(expression, folder):
    names = {name: getattr(hexlife, name) for name in hexlife.__all__}
    helpers = {helper.__name__: helper for helper in (exported, parameters, game, played, state)}
    try:
        return eval(expression, names | helpers)
    except hexlife.InputError as error:
        return {"raises": "InputError", "has a message": bool(str(error))}


def exported(name):
    return name in hexlife.__all__ and callable(getattr(hexlife, name))


def parameters(function):
    """By position, so that more may follow. The calls above show that those are optional."""
    found = inspect.signature(function).parameters.values()
    return {
        str(place): str(parameter.replace(annotation=parameter.empty))
        for place, parameter in enumerate(found)
        if parameter.kind == parameter.POSITIONAL_OR_KEYWORD and parameter.name[0] != "_"
    }


def game(text, seed, wrap=False, rule=None):
    shape = hexlife.Shape(text, wrap)
    return hexlife.Game(shape, hexlife.Rule(rule, shape), hexlife.random_board(shape, seed))


def played(game, generations):
    for _ in range(generations):
        game.advance()
    return game


def state(game):
    return f"{game.first.hex()} to {game.board.hex()} at {game.generation}, period {game.period}"
