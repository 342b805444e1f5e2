"""What an import tells the rider."""

from collections.abc import Sequence

from wheelchair.exchange.drafts import UNNAMED_SOURCE
from wheelchair.exchange.reading import Reading
from wheelchair.exchange.saving import Saved

MOST_NAMED = 20  # rows, of each kind of trouble


def sum_up(reading: Reading, saved: Saved) -> str:
    sources = sorted(saved.sources)
    lines = [
        f"{reading.path}: {saved.new:,} new, {saved.revised:,} revised, {saved.unchanged:,} unchanged."
        + (f" Source: {', '.join(sources)}." if sources else "")
    ]
    if reading.ignored_choices:
        lines.append("This layout has its own genres, source and credit, so the options for those were not used.")
    if UNNAMED_SOURCE in sources:
        lines.append("To say where these posts came from, import again with --source NAME and --credit TEXT.")
    lines += [
        f"Rows with no known genre, taken as {genre}: {count:,}. To choose another, import again with --genre."
        for genre, count in saved.guessed.items()
    ]
    if reading.repeats:
        lines.append(f"Rows that repeat another: {reading.repeats:,}.")
    if reading.skipped:
        kinds = ", ".join(f"{kind} {count:,}" for kind, count in reading.skipped.most_common(MOST_NAMED))
        lines.append(f"Rows skipped as neither barrier nor facility: {reading.skipped.total():,} ({kinds}).")
    lines += _named("Doubts about rows that were imported", reading.doubts)
    unread = [str(error).removeprefix(f"{reading.path}, ") for error in reading.unread]
    return "\n".join(lines + _named("Rows that could not be read", unread))


def _named(title: str, problems: Sequence[str]) -> list[str]:
    if not problems:
        return []
    rest = [f"  and {len(problems) - MOST_NAMED:,} more"] if len(problems) > MOST_NAMED else []
    return [f"{title}: {len(problems):,}.", *(f"  {problem}" for problem in problems[:MOST_NAMED]), *rest]
