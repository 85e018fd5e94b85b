from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from statblock.cli import options, output, projects, ratings
from statblock.model.english import counted_noun

_IN_A_BATCH, _FEWEST_FOR_A_WORKER = 8, 20
_MOST_TOLD_IN_FULL = 20


def run(
    to: Annotated[
        str,
        typer.Option("--to", metavar="CR", help="The new rating: 0, 1/8, 1/4, 1/2, or 1 to 30."),
    ],
    folder: Annotated[Path, options.output_folder("Where the new .mon files go.")],
    paths: options.ProjectPaths = None,
    monster: options.MonsterName = None,
    multiattack: Annotated[
        bool,
        typer.Option("--multiattack", help="Add one where a single attack would grow too heavy."),
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace existing files.")] = False,
    allow: options.Allow = None,
    no_cache: options.NoCache = False,
    jobs: options.Jobs = None,
) -> None:
    """Write monsters anew for another challenge rating."""
    from statblock.cli.scale_summary import summary
    from statblock.project.authoring.scaled_files import Job, OutputFolder, run_job
    from statblock.project.compiling import compile_project
    from statblock.project.workers import Workers

    target = ratings.one_rating(to, "--to")
    named, files, sources = projects.files_to_read(paths, allow)
    destination = OutputFolder(folder, files, sources, force)
    with Workers(jobs, output.progress) as workers:
        found = compile_project(files, sources, False, options.open_cache(no_cache), workers)
        errors = [each for each in found.diagnostics if each.severity == "error"]
        output.print_diagnostics(errors)
        if not found.compiled and not errors:
            output.fail_without_monsters(named)
        chosen = output.chosen(found.compiled, monster)
        planned = [(each.monster.name, destination.job_for(each, target)) for each in chosen]
        failures = [(name, job) for name, job in planned if isinstance(job, str)]
        work = [job for _, job in planned if isinstance(job, Job)]
        scaling = partial(run_job, target, multiattack)
        results = workers.map(scaling, work, _IN_A_BATCH, _FEWEST_FOR_A_WORKER, "Scaling")
        told = []
        for job, result in zip(work, results, strict=True):
            problem = result if isinstance(result, str) else destination.store(job, result.text)
            if isinstance(result, str) or problem:
                failures.append((job.monster.name, problem))
            else:
                told.append(summary(result, target, job.path, len(work) <= _MOST_TOLD_IN_FULL))
    if told:
        output.tell("\n\n".join(told))
    for name, problem in failures:
        output.tell(f"{name} is not scaled. {problem}", to_stderr=True)
    if len(chosen) > 1:
        output.tell(f"\nScaled {len(told):,} of {counted_noun(len(chosen), 'monster')}.")
    raise typer.Exit(int(bool(errors or failures)))
