"""Keep the compiled templates beside the models. Compiling takes longer than writing a report."""

from pathlib import Path

from jinja2.bccache import Bucket, BytecodeCache

from moatcheck.kb.cache_files import read_sound, write_whole
from moatcheck.settings import Settings


class CompiledTemplates(BytecodeCache):
    """Jinja's own file cache fails on a full disk, and would run a damaged file."""

    def __init__(self, name: str) -> None:
        """`name` is one environment's, since its escaping is compiled into the templates."""
        self._folder = Settings().model_cache / "templates" / name
        # Jinja notices a changed template, but not a new installation.
        self._stamp = b"%d " % Path(__file__).with_name("render.py").stat().st_mtime_ns

    def load_bytecode(self, bucket: Bucket) -> None:
        if data := read_sound(self._folder / bucket.key, self._stamp):
            bucket.bytecode_from_string(bytes(data))

    def dump_bytecode(self, bucket: Bucket) -> None:
        path = self._folder / bucket.key
        write_whole(path, lambda: self._stamp + bucket.bytecode_to_string(), "a template")
