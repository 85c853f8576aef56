"""Compiles the Cython modules and builds the starter model. Everything else about the package is in setup.cfg."""

import os
import subprocess
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Command, Extension, setup
from setuptools.command.build import build

# Cython's own support code goes here once. In every module, it would take most of the time to compile.
RUNTIME = "simplify_smt._cython_runtime"
DIRECTIVES = {"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True, "auto_pickle": False}


def flags(*for_gcc_and_clang):
    return [] if os.name == "nt" else ["-g0", *for_gcc_and_clang]


def extensions():
    modules = [
        Extension(
            ".".join(source.with_suffix("").parts),
            [str(source)],
            language="c++",
            include_dirs=["simplify_smt/language_model"],
            extra_compile_args=flags("-O2", "-std=c++17"),
        )
        for source in sorted(Path("simplify_smt").rglob("*.pyx"))
    ]
    return cythonize(
        [Extension(RUNTIME, [], extra_compile_args=flags("-O1")), *modules],
        shared_utility_qualified_name=RUNTIME,
        compiler_directives=DIRECTIVES,
        build_dir="build/generated",
        nthreads=min(os.cpu_count() or 1, 8),
    )


class BuildStarter(Command):
    """Has the package that was just compiled index rules/ into its own starter folder."""

    editable_mode = False

    def initialize_options(self):
        self.build_lib = None

    def finalize_options(self):
        self.set_undefined_options("build_ext", ("build_lib", "build_lib"))

    def run(self):
        subprocess.run(
            [sys.executable, "-B", "-m", "simplify_smt.model.starter", Path("rules").resolve()],
            cwd="." if self.editable_mode else self.build_lib,
            env={**os.environ, "PYTHONSAFEPATH": ""},
            check=True,
        )


class Build(build):
    sub_commands = (*build.sub_commands, ("build_starter", None))


# The guard is for Cython's workers, which import this file again on some systems.
if __name__ == "__main__":
    if os.environ.get("SIMPLIFY_SMT_SKIP_BUILD"):
        # The Makefile takes both steps itself, so that it can compile while pip downloads.
        setup()
    else:
        setup(
            ext_modules=extensions(),
            cmdclass={"build": Build, "build_starter": BuildStarter},
            options={"build_ext": {"parallel": os.cpu_count()}},
        )
