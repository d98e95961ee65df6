"""Put a built site in its folder, without ever replacing a file that someone else made."""

from pathlib import Path

MARK = ".perplexity-guide-site"  # lists what this command wrote, and so may replace


def mark(site: Path) -> None:
    (site / MARK).write_text("\n".join(sorted(files_in(site))), "utf-8")


def move_in(new: Path, out: Path) -> None:
    """Put `new` in the place of `out`, which waits beside `new` and comes back if that fails."""
    old = new.with_name("old")
    try:
        if out.exists():
            out.rename(old)
        new.rename(out)
    finally:
        if old.exists() and not out.exists():
            old.rename(out)


def refuse_to_overwrite(out: Path) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    if not (out / MARK).is_file():
        raise ValueError(f"{out} exists and was not made by this command: name a new folder")
    ours = {MARK, ".DS_Store", *(out / MARK).read_text("utf-8").splitlines()}
    if added := sorted(files_in(out) - ours):
        raise ValueError(f"{out} holds {added[0]}, which this command did not make: move it first")


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}
