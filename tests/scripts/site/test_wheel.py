"""The wheel that the site carries."""

import io
import zipfile

from scripts.site import wheel


def test_it_holds_the_whole_library_and_none_of_the_site_s_sources():
    archive = zipfile.ZipFile(io.BytesIO(wheel.current().content))
    packed = {name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name}
    sources = [*wheel.LIBRARY.rglob("*.py"), wheel.LIBRARY / "py.typed"]
    assert packed == {
        p.relative_to(wheel.LIBRARY.parent).as_posix(): p.read_bytes() for p in sources
    }


def test_it_offers_the_extra_for_models_and_not_the_one_for_the_site():
    archive = zipfile.Path(io.BytesIO(wheel.current().content))
    [about] = (folder for folder in archive.iterdir() if folder.name.endswith(".dist-info"))
    lines = (about / "METADATA").read_text("utf-8").splitlines()
    assert [line for line in lines if "Provides-Extra" in line] == ["Provides-Extra: models"]


def test_it_is_not_built_again_while_its_sources_stay_the_same():
    assert wheel.current() is wheel.current()
