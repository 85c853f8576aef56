"""Prints what the named extras require, so that pip can add them without compiling the project again."""

import configparser
import sys

settings = configparser.ConfigParser()
settings.read("setup.cfg")
print(*(settings["options.extras_require"][extra] for extra in sys.argv[1:]))
