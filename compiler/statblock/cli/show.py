from statblock.cli import options, output, projects


def run(
    file: options.File,
    monster: options.MonsterName = None,
    style: options.StyleOption = "2014",
    units: options.UnitsOption = "imperial",
    parts: options.PartsOption = None,
    without: options.Without = None,
    phase: options.PhaseName = None,
    allow: options.Allow = None,
) -> None:
    """Print a monster's block in the terminal."""
    from rich.console import Console

    from statblock.cli.phases import in_phase
    from statblock.project.compiling import compile_afresh
    from statblock.render.terminal import terminal_block
    from statblock.wording.compose import word_block
    from statblock.wording.lore import secrets_of
    from statblock.wording.phase_voices import phase_voices

    compilation = compile_afresh([file], allow or ())
    if not compilation.compiled and not compilation.diagnostics:
        output.fail_without_monsters([file])
    output.print_diagnostics(compilation.diagnostics)
    console = Console(highlight=False)
    shown = in_phase(output.chosen(compilation.compiled, monster), phase)
    shown = projects.altered(shown, parts, without)
    for index, each in enumerate(shown):
        console.line(2 if index else 0)
        secrets = secrets_of(phase_voices(each.monster, style, units))
        block = terminal_block(word_block(each.monster, style, units), secrets)
        console.print(block, width=min(console.width, output.WIDEST))
    output.finish(compilation.diagnostics)
