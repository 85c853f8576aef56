"""Compiles the Cython modules. Everything else about the package is in setup.cfg."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

extensions = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [str(source)],
        language="c++",
        include_dirs=["simplify_smt/language_model"],
        extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0", "-std=c++17"],
    )
    for source in sorted(Path("simplify_smt").rglob("*.pyx"))
]
directives = {"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True, "auto_pickle": False}

setup(
    ext_modules=cythonize(extensions, compiler_directives=directives, build_dir="build/cython"),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
